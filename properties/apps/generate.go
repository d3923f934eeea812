package apps

import (
	"cmp"
	"math/rand/v2"

	"example.com/turnstile/model"
	"example.com/turnstile/properties/controller"
	"example.com/turnstile/properties/trial"
)

const sagaEvery = 100

var factors = [...]model.Factor{1.01, 1.1, 1.25, 1.5, 1.5, 2, 2, 3, 10}

// generate draws the controller's workloads at sizes where changeovers come often, and fits them to a.
func generate(run *model.Run, a model.Application, r *rand.Rand, size trial.Size) {
	if run.Beta = 0; a.Estimates() {
		run.Beta = factors[r.IntN(len(factors))]
	}
	if size == (trial.Size{}) && r.IntN(sagaEvery) == 0 {
		run.Scenario = cmp.Or(run.Scenario, new(model.Scenario))
		controller.Saga(run.Scenario, r)
		return
	}
	var never []model.Op
	if a == model.Distance {
		never = []model.Op{model.AddInternal, model.AddEdge, model.RemoveEdge}
	}
	if a == model.Names && r.IntN(4) == 0 { // deep enough for packages of names to be left and handed over
		size.Nodes, size.Requests = cmp.Or(size.Nodes, 16+r.IntN(24)), cmp.Or(size.Requests, 20+r.IntN(20))
	}
	size.Nodes, size.Requests = cmp.Or(size.Nodes, 1+r.IntN([]int{4, 8, 12, 32}[r.IntN(4)])), cmp.Or(size.Requests, 1+r.IntN(30))
	controller.Generate(run, model.Adaptive, r, size, never...)
	s := run.Scenario
	if !size.Naive && r.IntN(2) == 0 { // permits to spare, so that changes end the iterations
		s.M = int64(size.Requests) << (1 + r.IntN(40))
	}
	if a == model.Distance {
		addEdges(s, r)
	}
	if a.Terms(run.Beta).LeavesOnly {
		aimAtLeaves(s, r)
	}
}

// addEdges joins some of the nodes that were made first, which leaves trees hanging from a core.
func addEdges(s *model.Scenario, r *rand.Rand) {
	core := 1 + r.IntN(len(s.Parents))
	for range r.IntN(core + 1) {
		if a, b := model.NodeID(r.IntN(core)), model.NodeID(r.IntN(core)); a != b && s.Parents[a] != b && s.Parents[b] != a {
			s.Edges = append(s.Edges, [2]model.NodeID{a, b})
		}
	}
}

// aimAtLeaves moves most removals to a node that will then have degree one. The rest are void.
func aimAtLeaves(s *model.Scenario, r *rand.Rand) {
	var tree model.Tree
	planned := *s
	planned.Terms.LeavesOnly = true
	tree.Reset(&planned, s.Span())
	ends, root, made := edgeEnds(s), s.Root(), len(s.Parents)
	for i := range s.Requests {
		q := &s.Requests[i]
		for try := 0; q.Op == model.Remove && try < 8 && (tree.Void(*q) || ends[q.At]); try++ {
			if v := model.NodeID(r.IntN(made)); v != root {
				q.At = v
			}
		}
		if q.Op == model.Remove && ends[q.At] {
			q.Op = model.OpEvent
		}
		if q.Op.Creates() {
			made++
		}
		if q.Op.ChangesTree() && !tree.Void(*q) {
			tree.Apply(*q)
		}
	}
}
