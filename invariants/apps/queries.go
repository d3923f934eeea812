package apps

import (
	"fmt"

	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
)

// The queries, each answered from labels alone and held against the true graph.
var (
	AncestryQuery = invariants.NewClaim("ancestry-query", "Claim C.1", "Ancestry labels stay right when leaves and internal nodes are removed.")
	RoutingQuery  = invariants.NewClaim("routing-query", "Claim C.1", "Each hop of a route on the tree is on the shortest path, when leaves and internal nodes are removed.")
	NCAQuery      = invariants.NewClaim("nca-query", "Claim C.2", "Labels for nearest common ancestors stay right when leaves are removed.")
	DistanceQuery = invariants.NewClaim("distance-query", "Claim C.2", "Distance labels on a general graph stay right when nodes of degree one are removed.")
)

const (
	smallNetwork    = 24 // a thorough run asks all queries at every instant, up to this many nodes
	queriesPerEvent = 4  // otherwise it earns this many with each event, and spends them a node at a time
	finalProbes     = 8
)

// ask follows a change at v.
func (c *Checker) ask(v model.NodeID) {
	l := &c.labels
	if l.thorough && len(l.alive) <= smallNetwork {
		for _, u := range l.alive {
			c.askFrom(u)
		}
	} else if l.credit += queriesPerEvent; l.credit > 0 && !l.nodes[v].rewiring {
		l.credit -= len(l.alive) + len(c.scenario.Edges)
		c.askFrom(v)
	}
}

// askFrom asks v about every labelled node.
func (c *Checker) askFrom(v model.NodeID) {
	l := &c.labels
	mine := l.nodes[v].labels
	if l.nodes[v].rewiring || mine == [2]*model.Label{} {
		return
	}
	if c.application == model.Distance {
		l.oracle.measure(&c.tree, l.alive, c.scenario.Edges, v)
	} else {
		l.oracle.meet(&c.tree, l.alive, v)
	}
	for _, w := range l.alive {
		named, asked := false, false
		for slot, theirs := range l.nodes[w].labels {
			if theirs == nil || !theirs.Numbered() {
				continue
			}
			if named = true; mine[slot] != nil {
				asked = true
				c.query(v, w, slot)
			}
		}
		// A node that joined since the last rebuild can be named only once this one is over.
		if named && !asked && (l.owed == 0 || max(l.nodes[v].joined, l.nodes[w].joined) < c.iterations-1) {
			c.verdict.Fail(Labelled, "nodes %d and %d have no labels from the same rebuild", c.scenario.ID(v), c.scenario.ID(w))
		}
	}
}

func (c *Checker) query(v, w model.NodeID, slot int) {
	l := &c.labels
	a, b, truth := l.nodes[v].labels[slot], l.nodes[w].labels[slot], l.oracle.nodes[w]
	l.queries++
	c.verdict.Marks.ReachIf(l.owed > 0 && slot != l.newer, askedDuringRebuild)
	switch id := c.scenario.ID; c.application {
	case model.Ancestry:
		if got := a.Contains(b.Interval); got != (truth.meet == v) {
			c.verdict.Fail(AncestryQuery, "is %d an ancestor of %d? Their labels say %t", id(v), id(w), got)
		}
	case model.Routing:
		want := model.None
		if truth.meet == v {
			want = truth.via
		}
		if got := a.Routes.Port(b.Interval); got != want {
			c.verdict.Fail(RoutingQuery, "node %d sends a message for %d to %s, but the way is to %s", id(v), id(w), c.port(got), c.port(want))
		}
	case model.NCA:
		if got, want := a.NCA(b), l.nodes[truth.meet].labels[slot]; want != nil && got != want.Interval {
			c.verdict.Fail(NCAQuery, "the nearest common ancestor of %d and %d is %d, labelled %v, but their labels say %v", id(v), id(w), id(truth.meet), want.Interval, got)
		}
	case model.Distance:
		c.verdict.Marks.ReachIf(truth.shortcut, shortcutTaken)
		if int(b.First) >= len(a.Distances) {
			c.verdict.Fail(DistanceQuery, "the distance from %d to %d is %d, but the label of %[1]d has no distance to it", id(v), id(w), truth.distance)
		} else if got := a.Distance(b); got != truth.distance {
			c.verdict.Fail(DistanceQuery, "the distance from %d to %d is %d, but their labels say %d", id(v), id(w), truth.distance, got)
		}
	}
}

func (c *Checker) port(to model.NodeID) string {
	switch {
	case to == model.None:
		return "its parent"
	case to == model.Absent || !c.tree.Exists(to):
		return "a removed child"
	}
	return fmt.Sprintf("its child %d", c.scenario.ID(to))
}
