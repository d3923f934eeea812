package apps

import (
	"slices"

	"example.com/turnstile/model"
)

// labels is the extension of Lemma C.3.
type labels struct {
	held []*model.Label
	slot int64
}

// relabel runs the static scheme afresh. Old labels go only when all the new ones are there.
func (e *Engine) relabel() {
	x, p := &e.labels, &e.preorder
	fresh := make([]model.Label, len(p.order)) // by number
	for i, v := range p.order {
		fresh[i].Interval = p.interval[v]
	}
	switch e.tours(1); e.application {
	case model.Routing:
		for i, v := range p.order {
			fresh[i].Routes = model.NewRoutes(p.rows(v)...)
		}
	case model.NCA:
		e.findBranches(fresh)
	case model.Distance:
		e.findDistances(fresh)
	}
	x.slot = 1 - x.slot
	for i, v := range p.order {
		e.output(model.Output{Kind: model.Labelled, Node: v, Value: x.slot, Label: &fresh[i]})
	}
	for i, v := range p.order {
		if x.held[v] != nil {
			e.output(model.Output{Kind: model.Labelled, Node: v, Value: 1 - x.slot})
		}
		x.held[v] = &fresh[i]
	}
}

// findBranches takes the first of the largest subtrees as the heavy one.
func (e *Engine) findBranches(fresh []model.Label) {
	e.tours(1)
	for i, v := range e.preorder.order {
		children := e.preorder.rows(v)
		if len(children) == 0 {
			continue
		}
		heavy := slices.MaxFunc(children, func(a, b model.Row) int { return int(a.Last - a.First - (b.Last - b.First)) })
		light := append(slices.Clone(fresh[i].Branches), fresh[i].Interval)
		for _, c := range children {
			if fresh[c.First].Branches = light; c == heavy {
				fresh[c.First].Branches = fresh[i].Branches
			}
			e.moves += int64(len(fresh[c.First].Branches))
		}
	}
}

func (e *Engine) findDistances(fresh []model.Label) {
	p, n := &e.preorder, len(fresh)
	e.tours(1)
	e.moves += int64(n+len(e.scenario.Edges)) * int64(n-1)
	neighbours := make([][]int32, n)
	join := func(v, w model.NodeID) {
		a, b := p.interval[v].First, p.interval[w].First
		neighbours[a], neighbours[b] = append(neighbours[a], b), append(neighbours[b], a)
	}
	for _, v := range p.order[1:] {
		join(v, e.tree.Parent(v))
	}
	for _, edge := range e.scenario.Edges {
		join(edge[0], edge[1])
	}
	all, queue := slices.Repeat([]int32{-1}, n*n), make([]int32, 0, n)
	for from := range fresh {
		d := all[from*n:][:n]
		d[from], queue, fresh[from].Distances = 0, append(queue[:0], int32(from)), d
		for i := 0; i < len(queue); i++ {
			for _, w := range neighbours[queue[i]] {
				if d[w] < 0 {
					d[w], queue = d[queue[i]]+1, append(queue, w)
				}
			}
		}
	}
}

// reroute mends the routing tables for a change that is about to be made (erratum A1).
func (e *Engine) reroute(r model.Request) {
	table := func(v model.NodeID) *model.Routes {
		if l := e.labels.held[v]; l != nil {
			return &l.Routes
		}
		return new(model.Routes)
	}
	switch r.Op {
	case model.Remove:
		parent := e.tree.Parent(r.At)
		rows := slices.DeleteFunc(table(r.At).Rows(), func(row model.Row) bool { return row.Port == model.Absent })
		if old, ok := table(parent).Row(r.At); ok {
			table(parent).Replace(old, rows...)
		}
		e.moves += int64(len(rows)) + 1
		e.output(model.Output{Kind: model.Rewired, Node: parent})
	case model.AddInternal:
		if old, ok := table(r.At).Row(r.Child); ok {
			table(r.At).Replace(old, model.Row{Interval: old.Interval, Port: r.Node})
			e.labels.held[r.Node] = &model.Label{Interval: model.Unnumbered, Routes: model.NewRoutes(old)}
			e.moves++
			e.output(model.Output{Kind: model.Labelled, Node: r.Node, Value: e.labels.slot, Label: e.labels.held[r.Node]})
		}
		e.output(model.Output{Kind: model.Rewired, Node: r.At})
	}
}
