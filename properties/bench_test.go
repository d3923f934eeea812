package properties_test

import (
	"fmt"
	"testing"

	"example.com/turnstile/model"
	"example.com/turnstile/properties"
	"example.com/turnstile/properties/trial"
)

// BenchmarkCampaign includes generation, the reduction and all checks. One iteration is one execution.
func BenchmarkCampaign(b *testing.B) {
	for _, name := range []string{"basic", "adaptive"} {
		for _, scheduler := range []model.Scheduler{model.Random, ""} {
			b.Run(fmt.Sprintf("%s/scheduler=%s", name, scheduler), func(b *testing.B) {
				c := properties.Campaign{Protocol: protocol(b, name), Runs: int64(b.N), Seed: 1, Workers: 1,
					Size: trial.Size{Nodes: 40, Requests: 60}, Scheduler: scheduler}
				b.ReportAllocs()
				outcome, err := c.Run(b.Context())
				if err != nil || outcome.Failure != nil {
					b.Fatal(err, outcome.Failure)
				}
				b.ReportMetric(float64(outcome.Messages)/b.Elapsed().Seconds(), "messages/s")
			})
		}
	}
}
