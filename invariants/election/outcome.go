package election

import (
	"fmt"
	"strings"

	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
)

// Outcome checks and keeps what both elections promise: one leader per component, known to all.
type Outcome struct {
	graph   *model.Graph
	forest  forest
	verdict *invariants.Verdict

	learned      []learned
	terminations int64
	sent         int64 // the other messages
	seen         acts
}

type learned struct {
	leader, parent model.NodeID
	road           model.Road
}

func (o *Outcome) reset(g *model.Graph, roads []model.Edge, v *invariants.Verdict) {
	*o = Outcome{graph: g, forest: o.forest, verdict: v, learned: model.Reuse(o.learned, g.Nodes)}
	o.forest.reset(g.Nodes, roads)
	for i := range o.learned {
		o.learned[i] = learned{model.None, model.None, model.NoRoad}
	}
}

// learn takes a LearnedLeader. A parent that learned first rules out a cycle.
func (o *Outcome) learn(e model.ElectionEvent) {
	v, leader, parent := e.Node, e.Peer, o.forest.across(e.Road, e.Node)
	switch {
	case o.learned[v].leader != model.None:
		o.verdict.Fail(OneLeader, "%s learns the leader twice", o.name(v))
	case leader == v && e.Road != model.NoRoad:
		o.verdict.Fail(OneLeader, "the leader %s has a parent", o.name(v))
	case leader != v && (parent == model.None || o.learned[parent].leader != leader):
		o.verdict.Fail(OneLeader, "%s takes %s for the leader, but has no parent that does", o.name(v), o.name(leader))
	}
	o.learned[v] = learned{leader, parent, e.Road}
}

// quiet makes the checks that even an election stopped by the harness must pass. It is false
// after a deadlock, which would fail most others too.
func (o *Outcome) quiet(waits []model.Wait, messages int64) bool {
	v, f := o.verdict, &o.forest
	for a := range model.Acts {
		v.Marks.ReachIf((o.seen & marked).has(a), actMarks[a])
	}
	v.Marks.ReachIf(f.components() > 1, severalComponents)
	for _, size := range f.size {
		v.Marks.ReachIf(size == 1, loneNode)
	}
	if len(waits) > 0 {
		v.Fail(NoDeadlock, "%s", o.chain(waits))
	}
	if counted := o.sent + o.terminations; counted != messages {
		v.Fail(AllCounted, "the network carried %d messages, and the accounts have %d", messages, counted)
	}
	return len(waits) == 0
}

// chain follows the first wait until it closes a cycle or ends.
func (o *Outcome) chain(waits []model.Wait) string {
	const shown = 8
	first := map[model.NodeID]model.Wait{}
	for _, w := range waits {
		if _, ok := first[w.Node]; !ok {
			first[w.Node] = w
		}
	}
	var steps []string
	for w, ok := waits[0], true; ok && len(steps) < shown; w, ok = first[w.For] {
		steps = append(steps, fmt.Sprintf("%s waits for %s (%s)", o.name(w.Node), o.name(w.For), w.Why))
		delete(first, w.Node)
	}
	if len(first) > 0 {
		steps = append(steps, fmt.Sprintf("others waiting: %d", len(first)))
	}
	return strings.Join(steps, "; ")
}

// elected checks the result of an election that ends with a broadcast.
func (o *Outcome) elected() {
	o.agreed()
	o.verdict.Bound(Termination, "messages to terminate", o.terminations, int64(len(o.forest.tree)))
}

// agreed checks that every node knows its component's one leader.
func (o *Outcome) agreed() {
	for v, l := range o.learned {
		if first := o.learned[o.forest.component[v]].leader; l.leader == model.None {
			o.verdict.Fail(OneLeader, "%s never learns the leader", o.name(model.NodeID(v)))
			break
		} else if l.leader != first {
			o.verdict.Fail(OneLeader, "%s and %s both lead one component", o.name(first), o.name(l.leader))
			break
		}
	}
}

// Components counts the components of the graph.
func (o *Outcome) Components() int { return o.forest.components() }

// Leader is the leader as v knows it, or None.
func (o *Outcome) Leader(v model.NodeID) model.NodeID { return o.learned[v].leader }

// Parent is v's parent in the elected tree, or None.
func (o *Outcome) Parent(v model.NodeID) model.NodeID { return o.learned[v].parent }

// Tree lists the edges from each node to its parent.
func (o *Outcome) Tree() []model.Edge {
	tree := make([]model.Edge, 0, len(o.forest.tree))
	for _, l := range o.learned {
		if l.parent != model.None {
			tree = append(tree, o.forest.roads[l.road])
		}
	}
	return tree
}

func (o *Outcome) name(v model.NodeID) string {
	if v < 0 || int(v) >= o.graph.Nodes {
		return "nobody"
	}
	return o.graph.Name(v)
}

func (o *Outcome) road(r model.Road) string {
	if r < 0 || int(r) >= len(o.forest.roads) {
		return "no road"
	}
	e := o.forest.roads[r]
	return fmt.Sprintf("the road from %s to %s", o.name(e.A), o.name(e.B))
}

// Describe puts an event that is no message in words.
func (o *Outcome) Describe(e model.ElectionEvent) string {
	switch v := o.name(e.Node); e.Act {
	case model.LearnedLeader:
		return fmt.Sprintf("%s learns that %s is the leader", v, o.name(e.Peer))
	case model.Joined:
		return fmt.Sprintf("%s joins the city of level %d named after %s", v, e.Level, o.road(e.Road))
	case model.Chose:
		return fmt.Sprintf("downtown %s, at level %d, chooses %s", v, e.Level, o.road(e.Road))
	case model.BeganAsSource:
		return fmt.Sprintf("%s is a source in iteration %d", v, e.Level)
	default:
		return fmt.Sprintf("at %s, from %s: %v", v, o.name(e.Peer), e.Act)
	}
}
