package shrink

import (
	"cmp"
	"slices"

	"example.com/turnstile/model"
)

// cutGraph makes one pass over the nodes, the edges, the sleepers and the weights.
func (s *shrinker) cutGraph() (progress bool) {
	if s.best.Graph == nil {
		return false
	}
	edges := func() int { return len(s.best.Graph.Edges) }
	progress = s.cutBlocks(func() int { return s.best.Graph.Nodes }, func(from, to int) bool {
		return to-from < s.best.Graph.Nodes && s.edit(s.shuffleWeights, func(run *model.Run) { dropNodes(run, from, to) })
	})
	progress = s.cutBlocks(edges, func(from, to int) bool {
		return s.edit(s.shuffleWeights, func(run *model.Run) { run.Graph.Edges = slices.Delete(run.Graph.Edges, from, to) })
	}) || progress
	for i := edges() - 1; i >= 0 && !s.spent(); i = min(i, edges()) - 1 {
		progress = s.edit(s.shuffleWeights, func(run *model.Run) { contractEdge(run, run.Graph.Edges[i]) }) || progress
	}
	progress = s.cutBlocks(func() int { return len(s.best.Asleep) }, func(from, to int) bool {
		return s.edit(nil, func(run *model.Run) { run.Asleep = slices.Delete(run.Asleep, from, to) })
	}) || progress
	if !progress {
		s.edit(nil, func(run *model.Run) { rankWeights(run.Graph) })
	}
	return progress
}

func (s *shrinker) shuffleWeights(run *model.Run) {
	e := run.Graph.Edges
	s.Shuffle(len(e), func(i, j int) { e[i].Weight, e[j].Weight = e[j].Weight, e[i].Weight })
}

// dropNodes deletes a range of nodes with their edges.
func dropNodes(run *model.Run, from, to int) {
	name := func(v model.NodeID) model.NodeID {
		switch {
		case int(v) < from:
			return v
		case int(v) < to:
			return model.None
		}
		return v - model.NodeID(to-from)
	}
	g := run.Graph
	if g.Nodes -= to - from; g.Names != nil {
		g.Names = slices.Delete(g.Names, from, to)
	}
	for i, e := range g.Edges {
		g.Edges[i].A, g.Edges[i].B = name(e.A), name(e.B)
	}
	g.Edges = slices.DeleteFunc(g.Edges, func(e model.Edge) bool { return e.A == model.None || e.B == model.None })
	for i, v := range run.Asleep {
		run.Asleep[i] = name(v)
	}
	run.Asleep = slices.DeleteFunc(run.Asleep, func(v model.NodeID) bool { return v == model.None })
	renameChoices(run, name)
}

// contractEdge merges an edge's ends. The lightest of parallel edges stays.
func contractEdge(run *model.Run, gone model.Edge) {
	g := run.Graph
	for i := range g.Edges {
		e := &g.Edges[i]
		if other := e.A + e.B - gone.B; (e.A == gone.B || e.B == gone.B) && other != gone.A {
			e.A, e.B = min(gone.A, other), max(gone.A, other)
		}
	}
	slices.SortFunc(g.Edges, func(x, y model.Edge) int { return cmp.Or(int(x.A-y.A), int(x.B-y.B), cmp.Compare(x.Weight, y.Weight)) })
	g.Edges = slices.CompactFunc(g.Edges, func(x, y model.Edge) bool { return x.A == y.A && x.B == y.B })
	dropNodes(run, int(gone.B), int(gone.B)+1)
}

// rankWeights replaces the weights by 1, 2, 3 and so on, keeping their order and their ties.
func rankWeights(g *model.Graph) {
	var weights []float64
	for _, e := range g.Edges {
		weights = append(weights, e.Weight)
	}
	slices.Sort(weights)
	weights = slices.Compact(weights)
	for i, e := range g.Edges {
		rank, _ := slices.BinarySearch(weights, e.Weight)
		g.Edges[i].Weight = float64(rank + 1)
	}
}
