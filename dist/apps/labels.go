package apps

import (
	"example.com/turnstile/dist"
	"example.com/turnstile/model"
)

// extension is Lemma C.3: it runs a static scheme afresh at each changeover. A node has two slots,
// which rebuilds use in turn. It keeps its old label until the next iteration opens, when all have
// their new ones, so that any two nodes always have labels from the same rebuild.
//
// A static scheme embeds it, and is a visitor that calls publish when a node's label is complete.
type extension struct {
	idle
	tourist
	tour   tour
	nodes  []holder
	output func(model.Output)
}

type holder struct {
	labels [2]*model.Label
	slot   int32 // of the newer
}

func (x *extension) reset(span int, rounds int32, scheme visitor, output func(model.Output)) {
	x.tour.reset(span, rounds, scheme)
	x.nodes, x.output = model.Reuse(x.nodes, span), output
}

func (x *extension) Frozen(root dist.Site, _ model.Iteration) {
	x.tour.begin(root, 1-x.nodes[root.ID()].slot)
}

func (x *extension) Receive(at dist.Site, _ model.NodeID, token dist.Note) { x.tour.pass(at, token) }

func (x *extension) publish(at dist.Site, slot int32, l *model.Label) {
	x.nodes[at.ID()].slot = slot
	x.put(at, slot, l)
}

func (x *extension) Reopened(at dist.Site) {
	if n := &x.nodes[at.ID()]; n.labels[1-n.slot] != nil {
		x.put(at, 1-n.slot, nil)
	}
}

func (x *extension) put(at dist.Site, slot int32, l *model.Label) {
	x.nodes[at.ID()].labels[slot] = l
	x.output(model.Output{Kind: model.Labelled, Node: at.ID(), Value: int64(slot), Label: l})
}

// ancestry labels a node with the interval of its subtree.
type ancestry struct{ extension }

func (p *ancestry) Reset(_ *model.Scenario, span int, _ model.Reading, output func(model.Output)) {
	p.reset(span, 1, p, output)
}

func (p *ancestry) leave(at dist.Site, s *stop) {
	p.publish(at, s.cargo, &model.Label{Interval: s.Interval})
}
