package apps

import (
	"slices"

	"example.com/turnstile/dist"
	"example.com/turnstile/model"
)

// routing is interval routing: a node's table has the interval of each child. Claim C.1 says that
// removals leave it right, but one port cannot stand for several adopted children. So a removed
// node sends its table to its parent (erratum A1).
type routing struct {
	extension
	inherited [][]model.Row // by node: the rows so far of the child that is leaving
	reading   model.Reading
}

func (p *routing) Reset(_ *model.Scenario, span int, reading model.Reading, output func(model.Output)) {
	p.reset(span, 1, p, output)
	p.inherited, p.reading = model.Reuse(p.inherited, span), reading
}

func (p *routing) leave(at dist.Site, s *stop) {
	p.publish(at, s.cargo, &model.Label{Interval: s.Interval, Routes: model.NewRoutes(slices.Clone(s.children)...)})
}

// table is empty at a node with no label.
func (p *routing) table(at dist.Site) *model.Routes {
	if n := &p.nodes[at.ID()]; n.labels[n.slot] != nil {
		return &n.labels[n.slot].Routes
	}
	return new(model.Routes)
}

// Inserting gives a new internal node the one row that it needs to forward.
func (p *routing) Inserting(at dist.Site, node, above model.NodeID) {
	if above == model.None {
		return
	}
	if row, ok := p.table(at).Row(above); ok {
		p.table(at).Replace(row, model.Row{Interval: row.Interval, Port: node})
		at.Send(node, dist.Note{Kind: yourRow, A: row.First, B: row.Last, C: p.nodes[at.ID()].slot, Node: above})
	}
	p.output(model.Output{Kind: model.Rewired, Node: at.ID()})
}

func (p *routing) Leaving(at dist.Site) {
	for _, row := range p.table(at).Rows() {
		if row.Port != model.Absent {
			at.Send(at.Parent(), dist.Note{Kind: myRow, A: row.First, B: row.Last, Node: row.Port})
		}
	}
	at.Send(at.Parent(), dist.Note{Kind: gone})
}

func (p *routing) Receive(at dist.Site, from model.NodeID, note dist.Note) {
	row, inherited := model.Row{Interval: model.Interval{First: note.A, Last: note.B}, Port: note.Node}, &p.inherited[at.ID()]
	switch note.Kind {
	case yourRow:
		p.publish(at, note.C, &model.Label{Interval: model.Unnumbered, Routes: model.NewRoutes(row)})
	case myRow:
		*inherited = append(*inherited, row)
	case gone:
		p.inherit(p.table(at), from, *inherited)
		*inherited = nil
		p.output(model.Output{Kind: model.Rewired, Node: at.ID()})
	default:
		p.tour.pass(at, note)
	}
}

func (p *routing) inherit(table *model.Routes, child model.NodeID, rows []model.Row) {
	switch old, ok := table.Row(child); {
	case !ok:
	case p.reading != model.A1 || len(rows) == 0: // a leaf's port just closes
		table.Replace(old, rows...)
	default: // the kindest reading: the table stays, and the port now leads to the first orphan
		table.Replace(old, model.Row{Interval: old.Interval, Port: rows[0].Port})
	}
}
