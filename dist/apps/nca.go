package apps

import (
	"example.com/turnstile/dist"
	"example.com/turnstile/model"
)

// nca labels a node with the at most log2 n ancestors where the way to it leaves a heavy path. The
// first round finds the sizes. In the second, each node sends its list down, an entry a message.
type nca struct {
	extension
	drafts []ncaDraft
}

type ncaDraft struct {
	own      model.Interval
	heavy    model.Row
	branches []model.Interval
}

func (p *nca) Reset(_ *model.Scenario, span int, _ model.Reading, output func(model.Output)) {
	p.reset(span, 2, p, output)
	p.drafts = model.Reuse(p.drafts, span)
}

func (p *nca) leave(at dist.Site, s *stop) {
	d := &p.drafts[at.ID()]
	if s.round == 1 {
		p.publish(at, s.cargo, &model.Label{Interval: s.Interval, Branches: d.branches})
		return
	}
	*d = ncaDraft{own: s.Interval, heavy: model.Row{Interval: model.Unnumbered}}
	for _, child := range s.children {
		if child.Last-child.First > d.heavy.Last-d.heavy.First {
			d.heavy = child
		}
	}
}

func (p *nca) descend(at dist.Site, s *stop, child model.Row) {
	if s.round == 0 {
		return
	}
	d := &p.drafts[at.ID()]
	for _, b := range d.branches {
		at.Send(child.Port, dist.Note{Kind: branch, A: b.First, B: b.Last})
	}
	if child.Port != d.heavy.Port {
		at.Send(child.Port, dist.Note{Kind: branch, A: d.own.First, B: d.own.Last})
	}
}

func (p *nca) Receive(at dist.Site, _ model.NodeID, note dist.Note) {
	if d := &p.drafts[at.ID()]; note.Kind == branch {
		d.branches = append(d.branches, model.Interval{First: note.A, Last: note.B})
	} else {
		p.tour.pass(at, note)
	}
}
