package shrink

import (
	"slices"

	"example.com/turnstile/model"
)

// cutScenario makes one pass over the requests, the tree and the parameters.
func (s *shrinker) cutScenario() (progress bool) {
	if s.best.Scenario == nil {
		return false
	}
	requests := func() int { return len(s.best.Scenario.Requests) }
	progress = s.cutBlocks(requests, func(from, to int) bool {
		return s.edit(s.vary, func(run *model.Run) { dropRequests(run, from, to) })
	})
	if s.best.Graph == nil { // otherwise the graph decides the tree
		progress = s.cutBlocks(func() int { return len(s.best.Scenario.Parents) }, func(from, to int) bool {
			return (to-from > 1 || int(s.best.Scenario.Root()) != from) && s.edit(s.vary, func(run *model.Run) { contract(run, from, to) })
		}) || progress
	}
	for i := 0; i < requests() && !s.spent(); i++ {
		if r := s.best.Scenario.Requests[i]; r.Op.Creates() && s.best.Graph == nil && s.edit(s.vary, func(run *model.Run) { grantInAdvance(run, i) }) {
			progress = true
		} else if r.Op != model.OpEvent {
			progress = s.edit(nil, func(run *model.Run) { run.Scenario.Requests[i] = model.Request{At: r.At} }) || progress
		}
	}
	if len(s.best.Scenario.Edges) > 0 {
		progress = s.edit(nil, func(run *model.Run) { run.Scenario.Edges = nil }) || progress
	}
	return s.lowerParameters() || progress
}

// edit tries a change to a copy of the best run.
func (s *shrinker) edit(vary, change func(*model.Run)) bool {
	run := s.best.Clone()
	if change(run); run.Scenario != nil {
		renumber(run, func(model.NodeID) bool { return true })
	}
	return s.try(run, vary)
}

func (s *shrinker) lowerParameters() (progress bool) {
	// A counterexample with the paper's constants says more, but they may be what keeps its tree deep.
	const deep = 16
	if sc := s.best.Scenario; sc.Psi == 0 && len(sc.Parents) > deep {
		p := sc.Parameters()
		phi := p.Budget(model.Permits, p.First(len(sc.Parents))).Phi
		progress = s.edit(s.vary, func(run *model.Run) { run.Scenario.Psi, run.Scenario.Phi = 2, phi })
	}
	progress = s.lowerPsi() || progress
	for _, parameter := range []struct {
		field func(*model.Scenario) *int64
		least int64
	}{
		{func(sc *model.Scenario) *int64 { return &sc.Psi }, 2},
		{func(sc *model.Scenario) *int64 { return &sc.Phi }, 1},
		{func(sc *model.Scenario) *int64 { return &sc.M }, 0},
		{func(sc *model.Scenario) *int64 { return &sc.W }, 0},
		{func(sc *model.Scenario) *int64 { return &sc.U }, 1},
	} {
		for step := *parameter.field(s.best.Scenario) - parameter.least; step > 0; step /= 2 {
			for *parameter.field(s.best.Scenario)-step >= parameter.least && s.edit(nil, func(run *model.Run) { *parameter.field(run.Scenario) -= step }) {
				progress = true
			}
		}
	}
	return progress
}

// lowerPsi shortens the windows and the tree together, as a failure at the edge of a window
// survives neither change alone.
func (s *shrinker) lowerPsi() bool {
	const mostPsi = 64
	if psi := s.best.Scenario.Psi; psi <= 2 || psi > mostPsi || s.best.Graph != nil {
		return false
	}
	return s.edit(s.vary, func(run *model.Run) {
		sc, named := run.Scenario, map[model.NodeID]bool{run.Scenario.Root(): true}
		for _, r := range sc.Requests {
			r.Rename(func(v model.NodeID) model.NodeID { named[v] = true; return v })
		}
		for v, extra := len(sc.Parents)-1, 2*(sc.Psi-2); v >= 0 && extra > 0; v-- {
			if !named[model.NodeID(v)] {
				contract(run, v, v+1)
				extra--
			}
		}
		sc.Psi = 2
	})
}

// vary gets out of the local minima that a plain cut leaves: with fewer requests the permits no
// longer run out, or the request that was cut had a part that another could play.
func (s *shrinker) vary(run *model.Run) {
	sc := run.Scenario
	if s.IntN(4) != 0 {
		sc.M = s.Int64N(sc.M + 1)
	}
	for len(sc.Requests) > 0 && s.IntN(2) == 0 {
		if r := &sc.Requests[s.IntN(len(sc.Requests))]; r.Op == model.OpEvent || r.Op == model.Remove {
			r.At = model.NodeID(s.IntN(len(sc.Parents)))
		}
	}
	if sc.Phi != 0 && s.IntN(4) == 0 {
		sc.Phi = 1 + s.Int64N(3)
	}
}

// sortByArrival lists the requests in the order in which the recorded schedule lets them in, so that
// a cut leaves the run the same up to its first request. It is false if the two do not correspond.
func sortByArrival(run *model.Run) bool {
	s, waiting := run.Scenario, map[model.NodeID][]model.Request{}
	for _, r := range s.Requests {
		waiting[r.At] = append(waiting[r.At], r)
	}
	var sorted []model.Request
	for _, c := range run.Schedule.Choices {
		if next := waiting[c.To]; c.From == model.Environment && len(next) > 0 {
			sorted, waiting[c.To] = append(sorted, next[0]), next[1:]
		}
	}
	if len(sorted) != len(s.Requests) || run.Graph != nil {
		return false
	}
	s.Requests = sorted
	return true
}

// dropRequests deletes a range of requests, with their arrivals. What they would have created is
// replaced by its nearest neighbour, so that later requests keep some meaning.
func dropRequests(run *model.Run, from, to int) {
	s, arrivals := run.Scenario, 0
	if sortByArrival(run) {
		run.Schedule.Choices = slices.DeleteFunc(run.Schedule.Choices, func(c model.Choice) bool {
			if c.From == model.Environment {
				arrivals++
			}
			return c.From == model.Environment && arrivals > from && arrivals <= to
		})
	}
	stand := map[model.NodeID]model.NodeID{}
	name := func(v model.NodeID) model.NodeID {
		if w, ok := stand[v]; ok {
			return w
		}
		return v
	}
	for _, r := range s.Requests[from:to] {
		if r.Op.Creates() {
			stand[r.Node] = name(r.At)
		}
	}
	s.Requests = slices.Delete(s.Requests, from, to)
	retarget(s, name)
}

// grantInAdvance deletes a request that creates a node, and puts that node in the initial tree.
func grantInAdvance(run *model.Run, i int) {
	s := run.Scenario
	r, n := s.Requests[i], model.NodeID(len(s.Parents))
	if s.Requests = slices.Delete(s.Requests, i, i+1); r.At >= n {
		return
	}
	swap := func(v model.NodeID) model.NodeID {
		if v == n || v == r.Node {
			return n + r.Node - v
		}
		return v
	}
	retarget(s, swap)
	renameChoices(run, swap)
	if s.Parents = append(s.Parents, r.At); r.Op == model.AddInternal && r.Child < n && s.Parents[r.Child] == r.At {
		s.Parents[r.Child] = n
	}
}

// contract merges a range of initial nodes into their parents.
func contract(run *model.Run, from, to int) {
	s := run.Scenario
	gone := func(v model.NodeID) bool { return int(v) >= from && int(v) < to && s.Parents[v] != model.None }
	survivor := func(v model.NodeID) model.NodeID {
		top := v
		for gone(top) {
			top = s.Parents[top]
		}
		for v != top {
			v, s.Parents[v] = s.Parents[v], top
		}
		return top
	}
	for v, p := range s.Parents {
		s.Parents[v] = survivor(p)
	}
	s.Edges = slices.DeleteFunc(s.Edges, func(e [2]model.NodeID) bool { return gone(e[0]) || gone(e[1]) })
	retarget(s, survivor)
	renumber(run, func(v model.NodeID) bool { return !gone(v) })
}

// retarget renames the nodes of the requests. One that would then remove the root becomes an event.
func retarget(s *model.Scenario, name func(model.NodeID) model.NodeID) {
	root := s.Root()
	for i := range s.Requests {
		r := &s.Requests[i]
		if r.Rename(name); r.Op == model.Remove && r.At == root {
			r.Op = model.OpEvent
		}
	}
}

// renumber closes the gaps in the node ids, keeping the initial nodes that keep approves.
func renumber(run *model.Run, keep func(model.NodeID) bool) {
	s, next := run.Scenario, model.NodeID(0)
	names := slices.Repeat([]model.NodeID{model.None}, s.Span())
	enrol := func(v model.NodeID) model.NodeID {
		if names[v] == model.None {
			names[v], next = next, next+1
		}
		return v
	}
	for v := range model.NodeID(len(s.Parents)) {
		if keep(v) {
			enrol(v)
		}
	}
	for _, r := range s.Requests {
		r.Rename(enrol)
	}
	name := func(v model.NodeID) model.NodeID {
		if v < 0 || int(v) >= len(names) { // a faulty protocol may write to anyone
			return model.None
		}
		return names[v]
	}
	s.Renumber(name)
	renameChoices(run, name)
}
