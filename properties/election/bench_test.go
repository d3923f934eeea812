//go:build unix

package election

import (
	"fmt"
	"syscall"
	"testing"

	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
	"example.com/turnstile/properties/trial"
)

// BenchmarkElection times whole runs at m = 4n under the random scheduler: wiring, every check but
// gonum's second opinion, and the election.
func BenchmarkElection(b *testing.B) {
	for _, p := range []*trial.Protocol{MegaMerger, YoYo} {
		for _, nodes := range []int{1_000, 100_000, 1_000_000} {
			b.Run(fmt.Sprintf("%s/n=%d", p.Name, nodes), func(b *testing.B) {
				run, t := &model.Run{Protocol: p.Name, Graph: Sparse(nodes, 1)}, p.New()
				var v invariants.Verdict
				var messages int64
				start := cpu()
				for b.Loop() {
					run.Schedule.Seed++
					messages += trial.Execute(t, run, trial.Options{Sampled: true}, &v).Messages()
					if v.Failed() {
						b.Fatal(v.Violations)
					}
				}
				b.ReportMetric(float64(messages)/(cpu()-start), "messages/CPU-s")
			})
		}
	}
}

func cpu() float64 {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it cannot fail for this process
	return float64(usage.Utime.Nano()+usage.Stime.Nano()) / 1e9
}
