package properties_test

import (
	"path/filepath"
	"slices"
	"testing"

	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
	"example.com/turnstile/properties"
	"example.com/turnstile/properties/trial"
)

func eachSaved(t *testing.T, folder string, f func(*testing.T, *trial.Protocol, *model.Counterexample)) {
	paths, _ := filepath.Glob(filepath.Join("..", "testdata", folder, "*.json"))
	if len(paths) == 0 {
		t.Fatalf("no saved runs in %s", folder)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			p, c, err := properties.Load(path)
			if err != nil {
				t.Fatal(err)
			}
			f(t, p, c)
		})
	}
}

func execute(p *trial.Protocol, run *model.Run) *invariants.Verdict {
	v := new(invariants.Verdict)
	trial.Execute(p.New(), run, trial.Options{}, v)
	return v
}

func TestErrataFailAsWrittenAndPassRepaired(t *testing.T) {
	shown := map[model.Reading]bool{}
	eachSaved(t, "errata", func(t *testing.T, p *trial.Protocol, c *model.Counterexample) {
		if v := execute(p, &c.Run); !v.Breaks(c.Claim) {
			t.Errorf("as written, %s does not break %q; it breaks %v", c.Reading, c.Claim, v.Violations)
		}
		shown[c.Reading], c.Reading = true, ""
		if v := execute(p, &c.Run); v.Failed() {
			t.Errorf("repaired, it still breaks %v", v.Violations)
		}
	})
	for _, p := range properties.Protocols {
		for _, reading := range p.Readings {
			if !shown[reading] {
				t.Errorf("reading %s of %s has no file in testdata/errata", reading, p.Name)
			}
		}
	}
}

func TestTheseNeedFIFO(t *testing.T) {
	eachSaved(t, "fifo", func(t *testing.T, p *trial.Protocol, c *model.Counterexample) {
		if v := execute(p, &c.Run); !c.Schedule.Reorder || !v.Breaks(c.Claim) {
			t.Errorf("on links that reorder it should break %q; it breaks %v", c.Claim, v.Violations)
		}
		c.Schedule.Reorder = false
		if v := execute(p, &c.Run); v.Failed() {
			t.Errorf("on FIFO links it breaks %v", v.Violations)
		}
	})
}

// A counterexample that is copied to testdata/regressions once its fault is mended must stay mended.
func TestRegressions(t *testing.T) {
	eachSaved(t, "regressions", func(t *testing.T, p *trial.Protocol, c *model.Counterexample) {
		if v := execute(p, &c.Run); v.Failed() {
			t.Error(properties.Tell(p, &c.Run))
		}
	})
}

// The fuzzer is told only the reading and the claim, and a size for the two that default sizes
// seldom reach: D7 needs four requests timed to a hop, and S7 a long churn on a small tree.
func TestFuzzerRediscoversErrata(t *testing.T) {
	sizes := map[model.Reading]trial.Size{model.D7: {Nodes: 3, Requests: 4}, model.S7: {Nodes: 2, Requests: 200}}
	var found []model.Reading
	eachSaved(t, "errata", func(t *testing.T, p *trial.Protocol, c *model.Counterexample) {
		if slices.Contains(found, c.Reading) {
			return
		}
		found = append(found, c.Reading)
		campaign := properties.Campaign{Protocol: p, Reading: c.Reading, Claim: c.Claim, Runs: 3_000_000, Seed: 2,
			Size: sizes[c.Reading], Reorder: c.Schedule.Reorder}
		outcome, err := campaign.Run(t.Context())
		if err != nil || outcome.Failure == nil {
			t.Fatalf("not found: %v", err)
		}
		t.Logf("found in execution %d", outcome.Executions)
	})
}
