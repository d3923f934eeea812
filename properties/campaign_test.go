package properties_test

import (
	"context"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
	"example.com/turnstile/properties"
	"example.com/turnstile/properties/trial"
)

func outcome(t *testing.T, ctx context.Context, c properties.Campaign) *properties.Outcome {
	t.Helper()
	o, err := c.Run(ctx)
	if err != nil {
		t.Fatal(err)
	}
	return o
}

var whole = cmp.AllowUnexported(model.Scenario{})

func TestWorkersDoNotChangeTheOutcome(t *testing.T) {
	same := func(t *testing.T, c properties.Campaign) *properties.Outcome {
		c.Workers = 1
		want := outcome(t, t.Context(), c)
		c.Workers = 5
		got := outcome(t, t.Context(), c)
		if want.Failure != nil && got.Failure != nil { // reused buffers leave empty lists where new ones have none
			want.Failure.Run, got.Failure.Run = nil, nil
		}
		if diff := cmp.Diff(want, got, whole); diff != "" {
			t.Error(diff)
		}
		return got
	}
	eachProtocol(t, func(t *testing.T, p *trial.Protocol) { same(t, properties.Campaign{Protocol: p, Runs: 600, Seed: 9}) })
	if o := same(t, properties.Campaign{Protocol: protocol(t, "basic"), Reading: model.D4, Claim: "some-order", Runs: 1e6, Seed: 2}); o.Failure == nil || o.Executions < 512 {
		t.Errorf("want a failure after a few batches, got %d executions", o.Executions)
	}
}

func TestShardsMergeIntoTheWhole(t *testing.T) {
	c := properties.Campaign{Protocol: protocol(t, "iterated"), Runs: 1001, Seed: 9}
	want, got := outcome(t, t.Context(), c), &properties.Outcome{Protocol: "iterated"}
	for c.Shards = 3; c.Shard < c.Shards; c.Shard++ {
		got.Merge(outcome(t, t.Context(), c))
	}
	if diff := cmp.Diff(want, got); diff != "" || want.Executions != c.Runs {
		t.Error(want.Executions, diff)
	}
}

func TestInterruptedCampaignReportsWhatItDid(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	c := properties.Campaign{Protocol: protocol(t, "basic"), Runs: 1e12, Progress: func(done int64) {
		if done > 0 {
			stop()
		}
	}}
	got := outcome(t, ctx, c)
	c.Runs, c.Progress = got.Executions, nil
	if want := outcome(t, t.Context(), c); !got.Stopped || got.Executions == 0 || want.Stopped || got.Messages != want.Messages {
		t.Errorf("stopped: %t after %d executions and %d messages, want %d", got.Stopped, got.Executions, got.Messages, want.Messages)
	}
}

func TestACampaignStoppedAtOnceHasEmptyLists(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	stop()
	if o := outcome(t, ctx, properties.Campaign{Protocol: protocol(t, "basic"), Runs: 1}); !o.Stopped || o.Reached == nil || o.Costs == nil {
		t.Errorf("JSON would have null for a list: %#v", o)
	}
}

func TestGeneratedRunsAreValidAndOfExactSize(t *testing.T) {
	eachProtocol(t, func(t *testing.T, p *trial.Protocol) {
		for number := range int64(300) {
			c := properties.Campaign{Protocol: p, Size: trial.Size{Nodes: int(number % 10), Requests: int(number % 7), Naive: number%3 == 0}}
			run := c.Case(number)
			nodes, requests := run.Size()
			if err := p.Accepts(run); err != nil || c.Size.Nodes != 0 && nodes != c.Size.Nodes || run.Scenario != nil && c.Size.Requests != 0 && requests != c.Size.Requests {
				t.Fatalf("%+v gives %d nodes and %d requests: %v", c.Size, nodes, requests, err)
			}
		}
	})
}

func TestAWarmTrialAllocatesNextToNothing(t *testing.T) {
	for _, name := range []string{"basic", "adaptive", "mega-merger", "yo-yo"} {
		c := properties.Campaign{Protocol: protocol(t, name), Size: trial.Size{Nodes: 40, Requests: 60}}
		under, v, messages := c.Protocol.New(), new(invariants.Verdict), int64(0)
		runs := make([]*model.Run, 50)
		for i := range runs {
			runs[i] = c.Case(int64(i))
		}
		allocations := testing.AllocsPerRun(1, func() {
			messages = 0
			for _, run := range runs {
				messages += trial.Execute(under, run, trial.Options{Sampled: true}, v).Messages()
			}
		})
		if allocations > float64(messages)/50 {
			t.Errorf("%s: %.0f allocations for %d messages", name, allocations, messages)
		}
	}
}
