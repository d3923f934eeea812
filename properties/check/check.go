// Package check runs protocols from go test: as rapid properties, as campaigns that must reach
// their hard cases, and as native fuzz targets. A failure is shrunk, told and saved.
//
// It imports properties, and is the only package that imports rapid outside tests.
package check

import (
	"context"
	"math/rand/v2"
	"path/filepath"
	"testing"

	"pgregory.net/rapid"

	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
	"example.com/turnstile/properties"
	"example.com/turnstile/properties/trial"
)

// folder is where counterexamples go, relative to the package under test.
const folder = "counterexamples"

// Campaign runs c until it is done or ctx ends. The test fails on a violation, and if one of the
// protocol's marks is never reached.
func Campaign(ctx context.Context, t testing.TB, c properties.Campaign) *properties.Outcome {
	t.Helper()
	outcome, err := c.Run(ctx)
	if err != nil {
		t.Fatal(err)
	}
	t.Logf("%s: %d executions, %d messages, seed %d", outcome.Protocol, outcome.Executions, outcome.Messages, c.Seed)
	if f := outcome.Failure; f != nil {
		fail(t, c.Protocol, f.Run, f.Claim, c.Origin(f))
	} else if unreached := outcome.Unreached(c.Protocol.Marks); len(unreached) > 0 {
		t.Errorf("no run reached these cases: %q", unreached)
	}
	return outcome
}

// Runs generates the runs of c's kind, with sizes up to c's. rapid favours small numbers, so it
// draws the sizes, the scheduler and a seed, and the protocol's generator does the aiming.
func Runs(c properties.Campaign) *rapid.Generator[*model.Run] {
	return rapid.Custom(func(t *rapid.T) *model.Run {
		c := c
		c.Size.Nodes = rapid.IntRange(0, c.Size.Nodes).Draw(t, "nodes")
		c.Size.Requests = rapid.IntRange(0, c.Size.Requests).Draw(t, "requests")
		c.Scheduler = rapid.SampledFrom(model.Seeded).Draw(t, "scheduler")
		c.Seed = rapid.Uint64().Draw(t, "seed")
		return c.Case(0)
	})
}

// Property checks the runs that rapid draws, each with the second opinions, and returns how many it
// really ran. rapid cannot shrink a schedule, so the first failure goes to the shrinker instead.
func Property(t *testing.T, p *trial.Protocol, runs *rapid.Generator[*model.Run]) (checked int) {
	t.Helper()
	var (
		v      invariants.Verdict
		failed *model.Run
		under  = p.New()
	)
	rapid.Check(t, func(t *rapid.T) {
		if run := runs.Draw(t, "run"); failed == nil {
			checked++
			if trial.Execute(under, run, trial.Options{}, &v); v.Failed() {
				failed = run
			}
		}
	})
	if failed != nil {
		fail(t, p, failed, v.Violations[0].Claim, "Shrunk from a run that rapid drew.")
	}
	return checked
}

// Fuzz makes f a target for go test -fuzz. Each byte of the input decides one draw of the
// generator, so a small mutation is a small change to the run.
func Fuzz(f *testing.F, c properties.Campaign) {
	for seed := range uint64(8) {
		f.Add(seed, []byte{})
	}
	f.Fuzz(func(t *testing.T, seed uint64, draws []byte) {
		run, v := new(model.Run), new(invariants.Verdict)
		c.Draw(run, rand.New(&steered{rand.NewPCG(seed, seed), draws}))
		if trial.Execute(c.Protocol.New(), run, trial.Options{}, v); v.Failed() {
			fail(t, c.Protocol, run, v.Violations[0].Claim, "Shrunk from an input of go test -fuzz.")
		}
	})
}

type steered struct {
	rand.Source
	draws []byte
}

func (s *steered) Uint64() uint64 {
	x := s.Source.Uint64()
	if len(s.draws) > 0 {
		x, s.draws = x^uint64(s.draws[0])*0x0101010101010101, s.draws[1:]
	}
	return x
}

func fail(t testing.TB, p *trial.Protocol, run *model.Run, claim, note string) {
	t.Helper()
	dir, err := filepath.Abs(folder)
	if err != nil {
		t.Fatal(err)
	}
	finding, err := properties.Investigate(t.Context(), p, run, claim, note, dir)
	if err != nil {
		t.Errorf("cannot save the counterexample: %v", err)
	}
	t.Errorf("%s\n%s", note, finding)
}
