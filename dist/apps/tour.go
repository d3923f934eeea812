package apps

import (
	"slices"

	"example.com/turnstile/dist"
	"example.com/turnstile/model"
)

// tour takes a token round the frozen tree, depth first and in order of port, once for each round.
// A round costs 2(n-1) messages. After the last, the root resumes.
type tour struct {
	stops   []stop
	rounds  int32
	visitor visitor
}

// stop is what a node knows of the round under way.
type stop struct {
	model.Interval             // Last grows as the token comes back
	children       []model.Row // from the first round, each with its interval once it has been visited
	visited        int
	round, cargo   int32
}

// visitor is what a protocol does as the token passes.
type visitor interface {
	enter(at dist.Site, s *stop)
	// descend comes just before the token goes to a child.
	descend(at dist.Site, s *stop, child model.Row)
	leave(at dist.Site, s *stop)
}

func (t *tour) reset(span int, rounds int32, v visitor) {
	t.stops, t.rounds, t.visitor = slices.Grow(t.stops[:0], span)[:span], rounds, v
}

// begin starts at the root. Every node learns the cargo.
func (t *tour) begin(root dist.Site, cargo int32) { t.pass(root, dist.Note{Kind: tokenDown, B: cargo}) }

// pass takes the token in and sends it on.
func (t *tour) pass(at dist.Site, token dist.Note) {
	s := &t.stops[at.ID()]
	if token.Kind == tokenDown {
		s.Interval, s.cargo, s.round, s.visited = model.Interval{First: token.A, Last: token.A}, token.B, token.C, 0
		if s.round == 0 {
			s.children = s.children[:0]
			for _, child := range at.Children() {
				s.children = append(s.children, model.Row{Port: child})
			}
			slices.SortFunc(s.children, func(a, b model.Row) int { return int(a.Port - b.Port) })
		}
		t.visitor.enter(at, s)
	} else {
		s.children[s.visited].Interval = model.Interval{First: s.Last + 1, Last: token.A - 1}
		s.Last, s.visited = token.A-1, s.visited+1
	}
	if s.visited < len(s.children) {
		child := s.children[s.visited]
		t.visitor.descend(at, s, child)
		at.Send(child.Port, dist.Note{Kind: tokenDown, A: s.Last + 1, B: s.cargo, C: s.round})
		return
	}
	switch t.visitor.leave(at, s); {
	case at.Parent() != model.None:
		at.Send(at.Parent(), dist.Note{Kind: tokenUp, A: s.Last + 1})
	case s.round+1 < t.rounds:
		t.pass(at, dist.Note{Kind: tokenDown, B: s.cargo, C: s.round + 1})
	default:
		at.Resume()
	}
}

// tourist does nothing at a stop.
type tourist struct{}

func (tourist) enter(dist.Site, *stop)              {}
func (tourist) descend(dist.Site, *stop, model.Row) {}
func (tourist) leave(dist.Site, *stop)              {}
