package apps

import (
	"slices"

	"example.com/turnstile/model"
)

// preorder numbers a tree from 0, with children in order of id.
type preorder struct {
	order          []model.NodeID
	interval       []model.Interval
	child, sibling []model.NodeID // the first and the next, or None
}

func (p *preorder) reset(span int) {
	p.interval, p.child, p.sibling = model.Reuse(p.interval, span), model.Reuse(p.child, span), model.Reuse(p.sibling, span)
}

// compute takes the nodes of t in order of id.
func (p *preorder) compute(t *model.Tree, nodes []model.NodeID) {
	for _, v := range nodes {
		p.child[v], p.sibling[v] = model.None, model.None
	}
	v := model.None
	for _, w := range slices.Backward(nodes) {
		if parent := t.Parent(w); parent == model.None {
			v = w
		} else {
			p.sibling[w], p.child[parent] = p.child[parent], w
		}
	}
	for p.order = p.order[:0]; v != model.None; {
		p.interval[v].First, p.order = int32(len(p.order)), append(p.order, v)
		next := p.child[v]
		for ; next == model.None && v != model.None; v = t.Parent(v) {
			p.interval[v].Last, next = int32(len(p.order)-1), p.sibling[v]
		}
		v = next
	}
}

// rows lists the children of v with their intervals.
func (p *preorder) rows(v model.NodeID) (rows []model.Row) {
	for c := p.child[v]; c != model.None; c = p.sibling[c] {
		rows = append(rows, model.Row{Interval: p.interval[c], Port: c})
	}
	return rows
}
