package apps

import (
	"math/bits"

	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
)

// The extension of Appendix C.
var (
	Labelled = invariants.NewClaim("labels-present", "Lemma C.3",
		"Each rebuild labels every node before the tree changes again, and any two labelled nodes have labels from the same rebuild.")
	LabelSize = invariants.NewClaim("label-size", "Lemma C.3",
		"At every instant a label is no larger than the static scheme's on 2n nodes, or on 4n while it waits to be dropped.")
)

// labelBound is f(n): the most bits in a label of the static scheme a on n nodes. Consecutive
// distances differ by at most the way between their nodes, and those ways add up to 3n.
func labelBound(a model.Application, n int64) int64 {
	width := int64(bits.Len64(uint64(n - 1)))
	switch a {
	case model.NCA:
		return 2 * width * int64(bits.Len64(uint64(n)))
	case model.Distance:
		return 2*width + 5*n
	}
	return 2 * width
}

type labels struct {
	nodes []labelledNode
	alive []model.NodeID
	slots [2]slot
	newer int // the slot of the latest rebuild
	owed  int // the nodes that it has yet to label

	oracle   oracle
	thorough bool
	credit   int // what may be spent on queries
	queries  int64
}

type labelledNode struct {
	labels   [2]*model.Label
	joined   int64 // in this iteration, counted from 1, or 0 for an initial node
	index    int32 // in alive
	rewiring bool  // a handshake is changing its ports
}

// slot sums up the labels in one slot of all nodes. bits is the most since it was last empty.
type slot struct{ held, bits int64 }

func (l *labels) reset(s *model.Scenario, span int, thorough bool) {
	*l = labels{nodes: model.Reuse(l.nodes, span), alive: l.alive[:0], oracle: l.oracle, thorough: thorough}
	l.oracle.reset(span)
	for v := range s.Parents {
		l.join(model.NodeID(v))
	}
}

func (l *labels) join(v model.NodeID) {
	l.nodes[v].index, l.alive = int32(len(l.alive)), append(l.alive, v)
}

func (l *labels) part(v model.NodeID) {
	i, last := l.nodes[v].index, l.alive[len(l.alive)-1]
	l.alive[i], l.nodes[last].index, l.alive = last, i, l.alive[:len(l.alive)-1]
	l.put(v, 0, nil)
	l.put(v, 1, nil)
}

func (l *labels) put(v model.NodeID, i int, label *model.Label) {
	s, held := &l.slots[i], &l.nodes[v].labels[i]
	if *held != nil {
		if s.held--; s.held == 0 {
			s.bits = 0
		}
	}
	if *held = label; label != nil {
		s.held, s.bits = s.held+1, max(s.bits, label.Bits())
	}
}

func (c *Checker) label(v model.NodeID, slot int, label *model.Label) {
	l := &c.labels
	if label != nil && label.Numbered() {
		l.newer = slot
		l.owed--
	}
	l.put(v, slot, label)
	c.checkLabelSize()
	c.ask(v)
}

func (c *Checker) checkLabelSize() {
	l := &c.labels
	c.within(LabelSize, "bits in a label", l.slots[l.newer].bits, labelBound(c.application, 2*c.size()))
	c.within(LabelSize, "bits in a label", l.slots[1-l.newer].bits, labelBound(c.application, 4*c.size()))
}

func (c *Checker) checkRebuilt() {
	if c.labels.owed != 0 {
		c.verdict.Fail(Labelled, "a rebuild has left %s without a new label", model.Plural(c.labels.owed, "node"))
	}
}

// changeUnderLabels follows a change at a node that had some children.
func (c *Checker) changeUnderLabels(r model.Request, children int) {
	l, at, marks := &c.labels, r.At, &c.verdict.Marks
	c.checkRebuilt()
	marks.ReachIf(l.slots[1-l.newer].held > 0, changeBeforeDrop)
	if r.Op == model.Remove {
		marks.Reach(removed[min(children, 2)])
		l.part(r.At)
		at = c.tree.Parent(r.At)
	} else {
		marks.ReachIf(r.Op == model.AddInternal, insertedUnderLabels)
		l.join(r.Node)
		l.nodes[r.Node].joined = c.iterations
	}
	l.nodes[at].rewiring = c.application == model.Routing && r.Op != model.AddLeaf
	c.checkLabelSize()
	c.ask(at)
}

func (c *Checker) finishLabels() {
	l := &c.labels
	c.checkRebuilt()
	for i, v := range l.alive {
		if n := &l.nodes[v]; n.rewiring || n.labels[1-l.newer] != nil {
			c.verdict.Fail(Labelled, "node %d is left with an old label or an old routing table", c.scenario.ID(v))
		}
		if i%(len(l.alive)/finalProbes+1) == 0 {
			c.askFrom(v)
		}
	}
}

func (c *Checker) largestLabel() (most int64) {
	for _, v := range c.labels.alive {
		if label := c.labels.nodes[v].labels[c.labels.newer]; label != nil {
			most = max(most, label.Bits())
		}
	}
	return most
}
