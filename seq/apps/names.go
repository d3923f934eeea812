package apps

import "example.com/turnstile/model"

// names numbers the permits of the change counter from n+1. A package is an interval of them.
type names struct {
	packages  map[shelf][]int64 // the first number of each package, oldest first
	bag       int64             // the first number of the package on its way to the request
	next, top int64
}

type shelf struct {
	host  model.NodeID
	level uint8
}

func (n *names) reset() {
	if n.top = 0; n.packages == nil {
		n.packages = map[shelf][]int64{}
	}
}

// rename gives the nodes the names 1 to n, by way of a range that is clear of old and new names.
func (e *Engine) rename() {
	n, size := &e.names, int64(e.tree.Size())
	for _, offset := range []int64{max(n.top, size), 0} {
		for i, v := range e.preorder.order {
			e.output(model.Output{Kind: model.Named, Node: v, Value: offset + int64(i) + 1})
		}
	}
	e.tours(2)
	clear(n.packages)
	n.next, n.top = size+1, size+e.params.Budget(model.Changes, model.Iteration{Nodes: int32(size)}).M
}

// followSerials repeats on the numbers an operation for a request at u.
func (e *Engine) followSerials(op model.Event, u model.NodeID) {
	n, here := &e.names, shelf{op.Node, op.Level}
	switch held := n.packages[here]; op.Kind {
	case model.Issued:
		n.bag, n.next = n.next, n.next+op.Count
	case model.Taken:
		n.bag, n.packages[here] = held[len(held)-1], held[:len(held)-1]
	case model.Left:
		n.packages[here] = append(held, n.bag+1<<op.Level)
	case model.Handed:
		n.packages[here] = append(held, n.packages[shelf{u, op.Level}]...)
		delete(n.packages, shelf{u, op.Level})
		e.moves += op.Count
	}
}
