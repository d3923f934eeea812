package election

import (
	"slices"

	"example.com/turnstile/model"
)

// plan has every city that can arise, and the shortest road out of each.
//
// The schedule decides when a city is absorbed, but not which friendly mergers happen or which
// roads are chosen: a city that is yet to be absorbed over a road has no shorter road out, and
// that road is no shorter than its absorber's choice. So the cities of level i are the fragments
// of Boruvka's algorithm after i - 1 phases, and they can be listed beforehand.
type plan struct {
	villages []model.Road // by node
	cities   []city       // by name

	fragments []fragment
	bridges   []bridge
}

type city struct {
	link  model.Road
	level int32 // 0 if no city has this name
}

// fragment is a city, kept at one of its nodes.
type fragment struct {
	name  model.Road
	chose int32        // the last level at which it found its link
	into  model.NodeID // the fragment of the next level that it is part of
}

// bridge is a road of the tree that joins two fragments. No other road is ever the shortest way out.
type bridge struct {
	road model.Road
	a, b model.NodeID
}

func (p *plan) reset(f *forest) {
	n := len(f.component)
	*p = plan{model.Reuse(p.villages, n), model.Reuse(p.cities, len(f.roads)), model.Reuse(p.fragments, n), slices.Grow(p.bridges[:0], n)}
	for v := range n {
		p.villages[v], p.fragments[v].name = model.NoRoad, model.NoRoad
	}
	for _, r := range f.tree {
		p.bridges = append(p.bridges, bridge{r, f.roads[r].A, f.roads[r].B})
	}
	for level := int32(1); len(p.bridges) > 0; level++ {
		for _, e := range p.bridges {
			a, b := &p.fragments[e.a], &p.fragments[e.b]
			switch byA, byB := p.choose(e.a, e.road, level), p.choose(e.b, e.road, level); {
			case byA && byB:
				p.cities[e.road] = city{model.NoRoad, level + 1}
				a.name, a.into, b.into = e.road, e.a, e.a
			case byA:
				a.into = b.into
			case byB:
				b.into = a.into
			}
		}
		left := p.bridges[:0]
		for _, e := range p.bridges {
			if e.a, e.b = p.fragments[e.a].into, p.fragments[e.b].into; e.a != e.b {
				left = append(left, e)
			}
		}
		p.bridges = left
	}
}

// choose makes r the link of the fragment at v, unless it has a shorter one.
func (p *plan) choose(v model.NodeID, r model.Road, level int32) bool {
	f := &p.fragments[v]
	if f.chose == level {
		return false
	}
	f.chose = level
	*p.link(v, f.name) = r
	return true
}

// link points at the merge link of the city with this name, or with no name that of village v.
func (p *plan) link(v model.NodeID, name model.Road) *model.Road {
	if name == model.NoRoad {
		return &p.villages[v]
	}
	return &p.cities[name].link
}
