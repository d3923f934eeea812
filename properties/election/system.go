package election

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"example.com/turnstile/dist/network"
	"example.com/turnstile/invariants"
	check "example.com/turnstile/invariants/election"
	"example.com/turnstile/model"
	"example.com/turnstile/properties/controller"
	"example.com/turnstile/properties/trial"
)

// The whole system: an election, and then a controller on the tree that it leaves, rooted at the
// leader. Of several components the controller gets the largest.
var (
	System     = system("system", MegaMerger)
	YoYoSystem = system("system-yo-yo", YoYo)
)

var (
	leaderElsewhere = invariants.NewMark("system: the leader is not the first node")
	nonTreeEdges    = invariants.NewMark("system: the controller's network has non-tree edges")
)

func system(name string, election *trial.Protocol) *trial.Protocol {
	marks := []invariants.Mark{nonTreeEdges}
	if election == MegaMerger { // under Yo-Yo the first node always wins
		marks = append(marks, leaderElsewhere)
	}
	return &trial.Protocol{
		Name:  name,
		Marks: append(marks, invariants.ControllerMarks(model.Trivial)...), // those that any controller reaches
		Generate: func(run *model.Run, r *rand.Rand, size trial.Size) {
			generate(run, r, size)
			run.Scenario = &model.Scenario{Controller: model.Controllers[r.IntN(len(model.Controllers))]}
			if !size.Naive && r.IntN(4) > 0 { // so that packages split on trees this small
				run.Scenario.Psi, run.Scenario.Phi = 2, 1+r.Int64N(2)
			}
			Workload(election, run, r, cmp.Or(size.Requests, 1+r.IntN(24)))
		},
		Validate: func(run *model.Run) error {
			if run.Scenario == nil {
				return errors.New("the whole system needs a scenario as well as a graph")
			}
			return validateGraph(run)
		},
		New: func() trial.Trial { return &systemTrial{election: election.New()} },
	}
}

// Workload completes run.Scenario, which has its controller, psi and phi, with the tree that an
// election on run.Graph leaves and with requests drawn for that tree. Neither election's tree
// depends on the schedule.
func Workload(election *trial.Protocol, run *model.Run, r *rand.Rand, requests int) {
	t, s := election.New(), run.Scenario
	var v invariants.Verdict
	if trial.Execute(t, &model.Run{Graph: run.Graph}, trial.Options{Sampled: true}, &v); v.Failed() {
		s.Parents = []model.NodeID{model.None} // the run itself will show the failure
	} else {
		s.Parents, s.Edges = rootedTree(run.Graph, t.(elected).outcome())
	}
	controller.Workload(s, r, requests)
}

// elected is the trial of an election.
type elected interface{ outcome() *check.Outcome }

func (t *megaMergerTrial) outcome() *check.Outcome { return &t.checker.Outcome }
func (t *yoYoTrial) outcome() *check.Outcome       { return &t.checker.Outcome }

// rootedTree gives the elected tree of the largest component, and its other edges. Its nodes are
// numbered from 0 in the graph's order.
func rootedTree(g *model.Graph, o *check.Outcome) (parents []model.NodeID, edges [][2]model.NodeID) {
	sizes, number := make([]model.NodeID, g.Nodes), make([]model.NodeID, g.Nodes)
	for v := range model.NodeID(g.Nodes) {
		number[v] = sizes[o.Leader(v)]
		sizes[o.Leader(v)]++
	}
	leader := model.NodeID(slices.Index(sizes, slices.Max(sizes)))
	for v := range model.NodeID(g.Nodes) {
		if v == leader {
			parents = append(parents, model.None)
		} else if o.Leader(v) == leader {
			parents = append(parents, number[o.Parent(v)])
		}
	}
	for _, e := range g.Edges {
		if o.Leader(e.A) == leader && o.Parent(e.A) != e.B && o.Parent(e.B) != e.A {
			edges = append(edges, [2]model.NodeID{number[e.A], number[e.B]})
		}
	}
	return parents, edges
}

// graft moves the requests of s onto the elected tree. That is s's own tree unless the shrinker or
// a user has changed one of the two, and then the requests wrap round so as to stay valid.
func graft(s *model.Scenario, parents []model.NodeID, edges [][2]model.NodeID) *model.Scenario {
	had, has := model.NodeID(len(s.Parents)), model.NodeID(len(parents))
	g := &model.Scenario{M: s.M, W: s.W, Controller: s.Controller, Psi: s.Psi, Phi: s.Phi, Parents: parents, Edges: edges, Requests: slices.Clone(s.Requests)}
	if s.U != 0 {
		g.U = min(s.U+int64(has-had), model.MaxPermits)
	}
	root := g.Root()
	for i := range g.Requests {
		r := &g.Requests[i]
		r.Rename(func(v model.NodeID) model.NodeID {
			if v < had {
				return v % has
			}
			return v + has - had
		})
		if r.Op == model.Remove && r.At == root {
			r.Op = model.OpEvent
		}
	}
	return g
}

type systemTrial struct {
	election   trial.Trial
	controller controller.Trial
	scenario   *model.Scenario // nil if the election failed
}

// Start runs the whole election, and returns the controller's network; or the election's, if that
// failed. Both follow the run's schedule, so a recording of either repeats its failure.
func (t *systemTrial) Start(run *model.Run, o trial.Options, v *invariants.Verdict) (network.Network, int64) {
	t.scenario = nil
	first := o
	first.Watcher = nil
	net := trial.Execute(t.election, run, first, v)
	if v.Failed() {
		return net, 0
	}
	parents, edges := rootedTree(run.Graph, t.election.(elected).outcome())
	t.scenario = graft(run.Scenario, parents, edges)
	v.Marks.ReachIf(parents[0] != model.None, leaderElsewhere)
	v.Marks.ReachIf(len(edges) > 0, nonTreeEdges)
	second := &model.Run{Protocol: string(t.scenario.Kind()), Scenario: t.scenario, Schedule: run.Schedule}
	second.Schedule.Reorder = false // the controller's handshakes need FIFO
	return t.controller.Start(second, o, v)
}

func (t *systemTrial) Finish() {
	if t.scenario != nil {
		t.controller.Finish()
	}
}

func (t *systemTrial) Result() fmt.Stringer {
	r := t.election.Result().(*Result)
	if t.scenario != nil {
		r.Scenario, r.Workload = t.scenario, t.controller.Result()
	}
	return r
}
