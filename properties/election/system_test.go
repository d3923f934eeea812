package election

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
	"example.com/turnstile/properties/trial"
)

func TestTheControllerRunsOnTheElectedTree(t *testing.T) {
	// The larger component is the square 2, 3, 4, 5. Its last friendly merger is over 3-4.
	g := &model.Graph{Nodes: 6, Edges: []model.Edge{
		{A: 0, B: 1, Weight: 1}, {A: 2, B: 3, Weight: 1}, {A: 4, B: 5, Weight: 1}, {A: 3, B: 4, Weight: 2}, {A: 2, B: 5, Weight: 3},
	}}
	run := &model.Run{Graph: g, Scenario: &model.Scenario{M: 1, Parents: []model.NodeID{-1}, Requests: []model.Request{{}}}}
	var v invariants.Verdict
	subject := System.New()
	if trial.Execute(subject, run, trial.Options{}, &v); v.Failed() {
		t.Fatal(v.Violations)
	}
	want := &model.Scenario{M: 1, Parents: []model.NodeID{1, -1, 1, 2}, Edges: [][2]model.NodeID{{0, 3}}, Requests: []model.Request{{}}}
	if diff := cmp.Diff(want, subject.Result().(*Result).Scenario, cmpopts.IgnoreUnexported(model.Scenario{})); diff != "" {
		t.Error(diff)
	}
}

// A drawn workload fits the tree under any schedule, and stays valid on any other graph.
func TestWorkloadsSurviveGrafting(t *testing.T) {
	var v invariants.Verdict
	for _, p := range []*trial.Protocol{System, YoYoSystem} {
		subject := p.New()
		for seed := range 600 {
			run := draw(p, seed/2, trial.Size{})
			if seed%2 == 1 {
				run.Graph, run.Asleep = draw(MegaMerger, seed, trial.Size{}).Graph, nil
			}
			trial.Execute(subject, run, trial.Options{Sampled: true}, &v)
			ran := subject.Result().(*Result).Scenario
			if err := ran.Validate(); err != nil || v.Failed() {
				t.Fatalf("%s, seed %d: %v, %v", p.Name, seed, err, v.Violations)
			}
			if diff := cmp.Diff(run.Scenario, ran, cmpopts.IgnoreUnexported(model.Scenario{})); seed%2 == 0 && diff != "" {
				t.Fatalf("%s, seed %d: %s", p.Name, seed, diff)
			}
		}
	}
}
