package apps

import "example.com/turnstile/model"

// oracle works out from the true graph how one node stands to every other, in linear time.
type oracle struct {
	nodes []relation
	stack []model.NodeID
	arcs  []arc // from index 1
}

type relation struct {
	// meet is the nearest common ancestor, and via its child on the way to this node, or None.
	meet, via model.NodeID
	distance  int32
	shortcut  bool // the search came here over a non-tree edge
	firstArc  int32
}

type arc struct {
	to      model.NodeID
	next    int32
	nonTree bool
}

func (o *oracle) reset(span int) { o.nodes = model.Reuse(o.nodes, span) }

func (o *oracle) clear(alive []model.NodeID) {
	for _, w := range alive {
		o.nodes[w] = relation{meet: model.None, via: model.None, distance: -1}
	}
}

func (o *oracle) meet(t *model.Tree, alive []model.NodeID, v model.NodeID) {
	o.clear(alive)
	for ; v != model.None; v = t.Parent(v) {
		o.nodes[v].meet = v
	}
	for _, w := range alive {
		for o.stack = o.stack[:0]; o.nodes[w].meet == model.None; w = t.Parent(w) {
			o.stack = append(o.stack, w)
		}
		found := o.nodes[w]
		if found.meet == w && len(o.stack) > 0 {
			found.via = o.stack[len(o.stack)-1]
		}
		for _, below := range o.stack {
			o.nodes[below] = found
		}
	}
}

func (o *oracle) measure(t *model.Tree, alive []model.NodeID, edges [][2]model.NodeID, v model.NodeID) {
	o.clear(alive)
	o.arcs = append(o.arcs[:0], arc{})
	for _, w := range alive {
		if parent := t.Parent(w); parent != model.None {
			o.join(w, parent, false)
		}
	}
	for _, e := range edges {
		if t.Exists(e[0]) && t.Exists(e[1]) {
			o.join(e[0], e[1], true)
		}
	}
	o.nodes[v].distance, o.stack = 0, append(o.stack[:0], v)
	for i := 0; i < len(o.stack); i++ {
		from := o.nodes[o.stack[i]]
		for next := from.firstArc; next != 0; next = o.arcs[next].next {
			a := o.arcs[next]
			if to := &o.nodes[a.to]; to.distance < 0 {
				to.distance, to.shortcut, o.stack = from.distance+1, a.nonTree, append(o.stack, a.to)
			}
		}
	}
}

func (o *oracle) join(a, b model.NodeID, nonTree bool) {
	o.arcs = append(o.arcs, arc{b, o.nodes[a].firstArc, nonTree}, arc{a, o.nodes[b].firstArc, nonTree})
	o.nodes[a].firstArc, o.nodes[b].firstArc = int32(len(o.arcs)-2), int32(len(o.arcs)-1)
}
