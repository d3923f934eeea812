package election

import (
	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
)

// AnyMinimumTree is MinimumTree for an election that may break ties in its own way.
var AnyMinimumTree = invariants.NewClaim("minimum-tree", "Slides: rule 7", "The chosen edges are a minimum spanning forest.")

// DecisionMarks lists the marks that a campaign under Decisions must reach.
var DecisionMarks = []invariants.Mark{woken, severalComponents, loneNode}

// Decisions checks any election from the outside, by what its nodes decide.
type Decisions struct {
	outcome Outcome
	chosen  []bool // by road
}

// Reset starts a run on g, whose roads are as Graph.Roads gives them.
func (d *Decisions) Reset(g *model.Graph, roads []model.Edge, v *invariants.Verdict) {
	d.outcome.reset(g, roads, v)
	d.chosen = model.Reuse(d.chosen, len(roads))
}

// WokenByMessage notes that a message came to a node before its wake-up.
func (d *Decisions) WokenByMessage() { d.outcome.seen.add(model.WokenByMessage) }

// Learn takes v's decision, which is final.
func (d *Decisions) Learn(v, leader model.NodeID) {
	o := &d.outcome
	switch earlier, component := o.learned[v].leader, o.forest.component; {
	case leader < 0 || int(leader) >= len(component) || component[leader] != component[v]:
		o.verdict.Fail(OneLeader, "%s takes %d for the leader, which is no node of its component", o.name(v), leader)
	case earlier != model.None && earlier != leader:
		o.verdict.Fail(OneLeader, "%s takes %s for the leader, and later %s", o.name(v), o.name(earlier), o.name(leader))
	}
	o.learned[v].leader = leader
}

// Choose puts a road in the elected tree.
func (d *Decisions) Choose(r model.Road) { d.chosen[r] = true }

// Finish checks, on a quiet network, that each component knows its one leader.
func (d *Decisions) Finish() {
	d.outcome.quiet(nil, 0)
	d.outcome.agreed()
}

// Minimum checks the chosen roads. All minimum spanning forests have the same sorted weights, so
// no sum is needed, and no rounding can hide a fault.
func (d *Decisions) Minimum() {
	o := &d.outcome
	var roads []model.Road
	var edges []model.Edge
	for r, chosen := range d.chosen {
		if chosen {
			roads, edges = append(roads, model.Road(r)), append(edges, o.forest.roads[r])
		}
	}
	var f forest
	f.reset(o.graph.Nodes, edges)
	for i, r := range roads {
		if !f.inTree[i] {
			o.verdict.Fail(AnyMinimumTree, "%s closes a cycle of chosen edges", o.road(r))
			return
		}
	}
	for v, first := range o.forest.component {
		if f.component[v] != first {
			o.verdict.Fail(AnyMinimumTree, "the chosen edges do not join %s to %s", o.name(first), o.name(model.NodeID(v)))
			return
		}
	}
	for i, r := range o.forest.tree {
		if least := o.forest.roads[r].Weight; edges[i].Weight != least {
			o.verdict.Fail(AnyMinimumTree, "%s, of weight %g, is chosen where a minimum tree has %s, of weight %g", o.road(roads[i]), edges[i].Weight, o.road(r), least)
			return
		}
	}
}
