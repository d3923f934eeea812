package apps

import (
	"slices"

	"example.com/turnstile/dist"
	"example.com/turnstile/model"
)

// names renames the n nodes to 1..n at each changeover. The permits of the change counter are
// numbered from n+1, so a package is an interval, and a new node is named after its permit.
type names struct {
	idle
	tourist
	tour   tour
	nodes  []namer
	params model.Parameters
	output func(model.Output)

	next, top int32 // the root's: the next serial number, and the last of this iteration
}

type namer struct {
	packages []serialPackage // oldest first
	permit   int32           // the one fetched for this node's request
}

type serialPackage struct{ first, level int32 }

func (p *names) Reset(s *model.Scenario, span int, _ model.Reading, output func(model.Output)) {
	p.tour.reset(span, 2, p)
	p.nodes, p.params, p.output, p.top = model.Reuse(p.nodes, span), s.Parameters(), output, 0
}

// Frozen sends the names through a range above all the old ones and all the new ones, so that they
// stay unique on the way.
func (p *names) Frozen(root dist.Site, next model.Iteration) {
	above := max(p.top, next.Nodes)
	p.next, p.top = next.Nodes+1, next.Nodes+int32(p.params.Budget(model.Changes, next).M)
	p.tour.begin(root, above)
}

func (p *names) enter(at dist.Site, s *stop) {
	p.nodes[at.ID()].packages = nil
	if s.round == 0 {
		p.rename(at, s.cargo+s.First+1)
	} else {
		p.rename(at, s.First+1)
	}
}

func (p *names) rename(at dist.Site, name int32) {
	p.output(model.Output{Kind: model.Named, Node: at.ID(), Value: int64(name)})
}

// Counts keeps the first serial number of the package in an agent's Bag. A split leaves the upper half.
func (p *names) Counts(at dist.Site, what model.EventKind, level uint8, first int64) int64 {
	switch n := &p.nodes[at.ID()]; what {
	case model.Issued:
		first = int64(p.next)
		p.next += 1 << level
	case model.Taken:
		i := len(n.packages) - 1
		for n.packages[i].level != int32(level) {
			i--
		}
		first = int64(n.packages[i].first)
		n.packages = slices.Delete(n.packages, i, i+1)
	case model.Left:
		n.packages = append(n.packages, serialPackage{int32(first) + 1<<level, int32(level)})
	case model.Arrived:
		n.permit, first = int32(first), 0
	}
	return first
}

func (p *names) Inserting(at dist.Site, node, _ model.NodeID) {
	at.Send(node, dist.Note{Kind: yourName, A: p.nodes[at.ID()].permit})
}

func (p *names) Leaving(at dist.Site) {
	for _, held := range p.nodes[at.ID()].packages {
		at.Send(at.Parent(), dist.Note{Kind: serials, A: held.first, B: held.level})
	}
}

func (p *names) Receive(at dist.Site, _ model.NodeID, note dist.Note) {
	switch n := &p.nodes[at.ID()]; note.Kind {
	case yourName:
		p.rename(at, note.A)
	case serials:
		n.packages = append(n.packages, serialPackage{note.A, note.B})
	default:
		p.tour.pass(at, note)
	}
}
