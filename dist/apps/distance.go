package apps

import (
	"slices"

	"example.com/turnstile/dist"
	"example.com/turnstile/model"
)

// distance labels a node of a general graph with its distance to every other. In the first round
// each node and each non-tree edge is flooded over the tree. Links are FIFO, so the second round's
// token comes behind all that, and each node searches the map that it has gathered.
type distance struct {
	extension
	surveyors []surveyor
}

type surveyor struct {
	across []model.NodeID // the far ends of the non-tree edges that this node announces
	heard  []dist.Note
}

func (p *distance) Reset(s *model.Scenario, span int, _ model.Reading, output func(model.Output)) {
	p.reset(span, 2, p, output)
	p.surveyors = slices.Grow(p.surveyors[:0], span)[:span]
	for v, old := range p.surveyors {
		p.surveyors[v] = surveyor{old.across[:0], old.heard[:0]}
	}
	for _, e := range s.Edges {
		p.surveyors[e[0]].across = append(p.surveyors[e[0]].across, e[1])
	}
}

func (p *distance) enter(at dist.Site, s *stop) {
	me := &p.surveyors[at.ID()]
	if s.round == 1 {
		return
	}
	if at.Parent() == model.None {
		p.flood(at, model.None, dist.Note{Kind: vertex, Node: at.ID()})
	}
	for _, far := range me.across {
		p.flood(at, model.None, dist.Note{Kind: edge, A: s.First, Node: far})
	}
}

func (p *distance) descend(at dist.Site, s *stop, child model.Row) {
	if s.round == 0 {
		p.flood(at, model.None, dist.Note{Kind: vertex, A: s.Last + 1, B: s.First, Node: child.Port})
	}
}

func (p *distance) leave(at dist.Site, s *stop) {
	if me := &p.surveyors[at.ID()]; s.round == 1 {
		p.publish(at, s.cargo, &model.Label{Interval: s.Interval, Distances: survey(me.heard, s.First)})
		me.heard = me.heard[:0]
	}
}

func (p *distance) Receive(at dist.Site, from model.NodeID, note dist.Note) {
	if note.Kind == vertex || note.Kind == edge {
		p.flood(at, from, note)
	} else {
		p.tour.pass(at, note)
	}
}

func (p *distance) flood(at dist.Site, from model.NodeID, note dist.Note) {
	me := &p.surveyors[at.ID()]
	me.heard = append(me.heard, note)
	if up := at.Parent(); up != model.None && up != from {
		at.Send(up, note)
	}
	for _, child := range at.Children() {
		if child != from {
			at.Send(child, note)
		}
	}
}

// survey searches breadth first from one number. If links reorder, the map may have gaps: a number
// that it does not lead to has the distance -1.
func survey(heard []dist.Note, from int32) []int32 {
	var addresses []dist.Note
	if slices.ContainsFunc(heard, func(x dist.Note) bool { return x.Kind == edge }) {
		addresses = slices.DeleteFunc(slices.Clone(heard), func(x dist.Note) bool { return x.Kind == edge })
		slices.SortFunc(addresses, func(a, b dist.Note) int { return int(a.Node - b.Node) })
	}
	n := from
	for _, x := range heard {
		n = max(n, x.A)
	}
	n++ // numbers count from 0
	// Each vertex has a list of arcs. Arcs count from 1, so that 0 ends a list.
	type arc struct{ to, next int32 }
	first, arcs := make([]int32, n), make([]arc, 1, 1+2*len(heard))
	for _, x := range heard {
		if x.Kind == edge {
			i, known := slices.BinarySearchFunc(addresses, x.Node, func(a dist.Note, v model.NodeID) int { return int(a.Node - v) })
			if !known {
				continue
			}
			x.B = addresses[i].A
		}
		arcs = append(arcs, arc{x.B, first[x.A]})
		first[x.A] = int32(len(arcs) - 1)
		arcs = append(arcs, arc{x.A, first[x.B]})
		first[x.B] = int32(len(arcs) - 1)
	}
	distances, queue := slices.Repeat([]int32{-1}, int(n)), append(make([]int32, 0, n), from)
	for distances[from] = 0; len(queue) > 0; queue = queue[1:] {
		for a := first[queue[0]]; a != 0; a = arcs[a].next {
			if w := arcs[a].to; distances[w] < 0 {
				distances[w], queue = distances[queue[0]]+1, append(queue, w)
			}
		}
	}
	return distances
}
