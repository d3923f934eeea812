package election

import (
	"path/filepath"
	"testing"

	"example.com/turnstile/dist/megamerger"
	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
	"example.com/turnstile/properties/trial"
)

// The checker compares each choice with a plan made beforehand. This is rule 5 word for word: it
// follows the mergers as they happen, and searches every road at each choice.
func TestEachChoiceIsTheShortestRoadOutAtThatMoment(t *testing.T) {
	var (
		s       stage[megamerger.Message]
		nodes   megamerger.Election
		choices int
	)
	for seed := range 2000 {
		run := draw(MegaMerger, seed, trial.Size{})
		run.Schedule.Reorder = seed%2 == 0
		roads := s.open(run, trial.Options{}, &nodes, &megamerger.WakeUp)
		city := make([]int, run.Graph.Nodes)
		for v := range city {
			city[v] = v
		}
		nodes.Reset(&s.table, "", observerFunc(func(e model.ElectionEvent) {
			switch here := city[e.Node]; e.Act {
			case model.FriendlyMerger, model.AbsorbedInSearch, model.AbsorbedAfterSearch:
				for v, there := 0, city[e.Peer]; v < len(city); v++ {
					if city[v] == there {
						city[v] = here
					}
				}
			case model.Chose:
				want := model.NoRoad
				for r, road := range roads {
					if (city[road.A] == here) != (city[road.B] == here) {
						want = min(want, model.Road(r))
					}
				}
				if choices++; e.Road != want {
					t.Fatalf("seed %d: %d chose road %d, and the shortest is %d", seed, e.Node, e.Road, want)
				}
			}
		}))
		s.net.Drain(s.limit())
	}
	if choices < 2000 {
		t.Errorf("only %d choices were seen", choices)
	}
}

// Each reading has a saved run that breaks its claim as written, and passes repaired.
func TestErrata(t *testing.T) {
	for _, p := range []*trial.Protocol{MegaMerger, YoYo} {
		for _, reading := range p.Readings {
			c, err := model.LoadCounterexample(filepath.Join("../../testdata/errata", string(reading)+".json"))
			if err != nil || c.Reading != reading || p.Accepts(&c.Run) != nil {
				t.Fatalf("%s: %v, %+v", reading, err, c)
			}
			var v invariants.Verdict
			if trial.Execute(p.New(), &c.Run, trial.Options{}, &v); !v.Breaks(c.Claim) {
				t.Errorf("%s as written does not break %s: %v", reading, c.Claim, v.Violations)
			}
			c.Reading = ""
			if trial.Execute(p.New(), &c.Run, trial.Options{}, &v); v.Failed() {
				t.Errorf("%s repaired: %v", reading, v.Violations)
			}
		}
	}
}

// G3 and G6 are the only rules that lean on FIFO links: with them, the text as written passes.
func TestTheSlidesAsWrittenNeedOnlyFIFO(t *testing.T) {
	var v invariants.Verdict
	for _, reading := range []model.Reading{model.G3, model.G6} {
		failures, subject := map[bool]int{}, MegaMerger.New()
		for seed := range 10_000 {
			run := draw(MegaMerger, seed/2, trial.Size{})
			run.Reading, run.Schedule.Reorder = reading, seed%2 == 0
			if trial.Execute(subject, run, trial.Options{Sampled: true}, &v); v.Failed() {
				failures[run.Schedule.Reorder]++
			}
		}
		if failures[false] > 0 || failures[true] == 0 {
			t.Errorf("%s: %d failures on FIFO links, %d on links that reorder", reading, failures[false], failures[true])
		}
	}
}
