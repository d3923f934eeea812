package shrink_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
	"example.com/turnstile/properties"
	"example.com/turnstile/properties/shrink"
	"example.com/turnstile/properties/trial"
)

func failure(t testing.TB, c properties.Campaign) (*trial.Protocol, *properties.Failure) {
	t.Helper()
	c.Protocol, _ = properties.ForReading(c.Reading)
	c.Runs = 100_000
	o, err := c.Run(context.Background())
	if err != nil || o.Failure == nil {
		t.Fatalf("nothing to shrink: %v", err)
	}
	return c.Protocol, o.Failure
}

// replay returns how many steps a run takes, and how many of them depart from the default schedule.
func replay(t testing.TB, p *trial.Protocol, run *model.Run, claim string) (steps, choices int) {
	t.Helper()
	var v invariants.Verdict
	all, _ := trial.Execute(p.New(), run, trial.Options{Record: true}, &v).Recording()
	if err := p.Accepts(run); err != nil || !v.Breaks(claim) {
		t.Fatalf("the run no longer breaks %s: %v %v", claim, err, v.Violations)
	}
	again := *run
	again.Schedule = model.Schedule{Scheduler: model.Replay, Choices: all}
	_, nonDefault := trial.Execute(p.New(), &again, trial.Options{Record: true}, &v).Recording()
	return len(all), len(nonDefault)
}

var large = trial.Size{Nodes: 100, Requests: 200}

func TestLargeFailuresShrinkToFourRequests(t *testing.T) {
	for _, reading := range []model.Reading{model.D3, model.D4, model.D5} {
		for seed := range uint64(3) {
			p, f := failure(t, properties.Campaign{Reading: reading, Seed: seed, Size: large, Claim: "serializable"})
			small := shrink.Run(t.Context(), p, f.Run, f.Claim)
			replay(t, p, small, f.Claim)
			if nodes, requests := small.Size(); requests > 4 || nodes > 12 || len(small.Schedule.Choices) > 4 {
				t.Errorf("%s, seed %d: %d nodes, %d requests, %d choices", reading, seed, nodes, requests, len(small.Schedule.Choices))
			}
		}
	}
}

// Under D1 the first claim to break is no-deadlock, which one request is enough for.
func TestClaimIsPinnedAndResultRepeats(t *testing.T) {
	p, f := failure(t, properties.Campaign{Reading: model.D1, Claim: "answered"})
	before := f.Run.Clone()
	small := shrink.Run(t.Context(), p, f.Run, f.Claim)
	replay(t, p, small, "answered")
	whole := cmp.AllowUnexported(model.Scenario{})
	if _, requests := small.Size(); requests != 2 || !cmp.Equal(small, shrink.Run(t.Context(), p, f.Run, f.Claim), whole) || !cmp.Equal(before, f.Run, whole) {
		t.Errorf("%d requests, or a second result differs, or the input was changed", requests)
	}
}

func TestGraphsShrink(t *testing.T) {
	p, f := failure(t, properties.Campaign{Reading: "G1", Size: trial.Size{Nodes: 60}})
	small := shrink.Run(t.Context(), p, f.Run, f.Claim)
	if replay(t, p, small, f.Claim); small.Graph.Nodes > 2 {
		t.Errorf("%d nodes", small.Graph.Nodes)
	}
}

func TestCancelledShrinkStillFails(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	p, f := failure(t, properties.Campaign{Reading: model.D4, Size: large})
	replay(t, p, shrink.Run(ctx, p, f.Run, f.Claim), f.Claim)
}

// longSchedule is a failure whose schedule departs from the default at least 2,000 times.
func longSchedule(t testing.TB, reading model.Reading) (*trial.Protocol, *properties.Failure) {
	for seed := uint64(0); ; seed++ {
		p, f := failure(t, properties.Campaign{Reading: reading, Seed: seed, Size: large, Scheduler: model.Random, Claim: "serializable"})
		if _, choices := replay(t, p, f.Run, f.Claim); choices >= 2000 {
			return p, f
		}
	}
}

func TestScheduleAloneShrinksToTwentyChoices(t *testing.T) {
	for _, reading := range []model.Reading{model.D3, model.D4, model.D5} {
		p, f := longSchedule(t, reading)
		small := shrink.Schedule(t.Context(), p, f.Run, f.Claim)
		if _, choices := replay(t, p, small, f.Claim); choices > 20 || choices != len(small.Schedule.Choices) || len(small.Scenario.Requests) != large.Requests {
			t.Errorf("%s: %d choices, %d recorded", reading, choices, len(small.Schedule.Choices))
		}
	}
}

func BenchmarkShrink(b *testing.B) {
	for _, reading := range []model.Reading{model.D3, model.D4, model.D5} {
		p, f := longSchedule(b, reading)
		for name, cut := range map[string]func(context.Context, *trial.Protocol, *model.Run, string) *model.Run{"all": shrink.Run, "schedule": shrink.Schedule} {
			b.Run(fmt.Sprintf("%s/%s", reading, name), func(b *testing.B) {
				for b.Loop() {
					small := cut(b.Context(), p, f.Run, f.Claim)
					b.ReportMetric(float64(len(small.Schedule.Choices)), "choices")
					b.ReportMetric(float64(len(small.Scenario.Requests)), "requests")
				}
			})
		}
	}
}
