package election

import (
	"flag"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"example.com/turnstile/invariants"
	check "example.com/turnstile/invariants/election"
	"example.com/turnstile/model"
	"example.com/turnstile/properties/trial"
)

var elections = flag.Int("elections", 5000, "fuzzed elections per protocol and kind of link")

func draw(p *trial.Protocol, seed int, size trial.Size) *model.Run {
	run := &model.Run{Protocol: p.Name, Schedule: model.Schedule{Scheduler: model.Seeded[seed%len(model.Seeded)], Seed: uint64(seed)}}
	p.Generate(run, rand.New(rand.NewPCG(uint64(seed), 1)), size)
	return run
}

func TestElectionsHoldOnBothKindsOfLink(t *testing.T) {
	for p, overtaking := range map[*trial.Protocol][]invariants.Mark{
		MegaMerger: check.MegaMergerReorderMarks, YoYo: check.YoYoReorderMarks, UnprunedYoYo: check.YoYoReorderMarks,
	} {
		for _, reorder := range []bool{false, true} {
			var v invariants.Verdict
			reached, subject := map[invariants.Mark]int{}, p.New()
			for seed := range *elections {
				run := draw(p, seed, trial.Size{})
				run.Schedule.Reorder = reorder
				if trial.Execute(subject, run, trial.Options{Sampled: seed%8 > 0}, &v); v.Failed() {
					t.Fatalf("%s, seed %d, reorder %t: %v\n%v", p.Name, seed, reorder, v.Violations, run.Graph)
				}
				for m := range v.Marks.All() {
					reached[m]++
				}
			}
			for _, m := range p.Marks {
				if reachable := reorder || !slices.Contains(overtaking, m); (reached[m] > 0) != reachable {
					t.Errorf("%s, reorder %t: %q was reached %d times", p.Name, reorder, m, reached[m])
				}
			}
		}
	}
}

func TestElectionsHoldOnGoroutines(t *testing.T) {
	var v invariants.Verdict
	for _, p := range []*trial.Protocol{MegaMerger, YoYo, UnprunedYoYo} {
		for seed := range 100 {
			run := draw(p, seed, trial.Size{})
			run.Schedule = model.Schedule{Scheduler: model.Goroutines}
			if trial.Execute(p.New(), run, trial.Options{}, &v); v.Failed() {
				t.Fatalf("%s, seed %d: %v", p.Name, seed, v.Violations)
			}
		}
	}
}

func TestGeneratedRunsAreValidExactAndRepeatable(t *testing.T) {
	for seed := range 1500 {
		size := trial.Size{Nodes: seed % 75, Naive: seed%11 == 0}
		run := draw(MegaMerger, seed, size)
		if err := validate(run); err != nil || size.Nodes > 0 && run.Graph.Nodes != size.Nodes {
			t.Fatalf("seed %d: %d nodes for %d, %v", seed, run.Graph.Nodes, size.Nodes, err)
		}
		requireSimple(t, run.Graph)
		again := draw(MegaMerger, seed+1, trial.Size{Nodes: 9})
		generate(again, rand.New(rand.NewPCG(uint64(seed), 1)), size)
		if !slices.Equal(run.Graph.Edges, again.Graph.Edges) || !slices.Equal(run.Asleep, again.Asleep) {
			t.Fatalf("seed %d: %s", seed, cmp.Diff(run.Graph, again.Graph, cmpopts.EquateEmpty()))
		}
	}
}

func requireSimple(t *testing.T, g *model.Graph) {
	t.Helper()
	seen := map[[2]model.NodeID]bool{}
	for _, e := range g.Edges {
		if e.A < 0 || e.A >= e.B || int(e.B) >= g.Nodes || seen[[2]model.NodeID{e.A, e.B}] {
			t.Fatalf("bad edge %v in %v", e, g)
		}
		seen[[2]model.NodeID{e.A, e.B}] = true
	}
}

func TestSparseIsConnectedWithFourEdgesPerNode(t *testing.T) {
	for _, nodes := range []int{9, 10, 1000} {
		g := Sparse(nodes, 1)
		requireSimple(t, g)
		if len(g.Edges) != 4*nodes || slices.Max(check.Components(g)) != 0 {
			t.Errorf("%d nodes: %d edges, components %v", nodes, len(g.Edges), check.Components(g))
		}
	}
}

func TestValidateRefusesRunsThatCannotElect(t *testing.T) {
	g := &model.Graph{Nodes: 3, Edges: []model.Edge{{A: 0, B: 1}}}
	for want, run := range map[string]*model.Run{
		"an election needs a graph":                {},
		"asleep has node 3: nodes run from 0 to 2": {Graph: g, Asleep: []model.NodeID{3}},
		"nobody wakes in the component of node 2":  {Graph: g, Asleep: []model.NodeID{0, 2}},
	} {
		if err := validate(run); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
