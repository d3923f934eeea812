package batch

import (
	"testing"

	"example.com/turnstile/model"
	"example.com/turnstile/properties/blackbox"
)

type msg struct {
	ask     bool
	permits int64
}

// A node fetches permits from the root in batches, and keeps the rest for later.
type node struct {
	*blackbox.Site[msg]
	spare, issued int64
}

func (n *node) Request(model.Request) {
	if n.spare == 0 {
		n.Send(n.Root, msg{ask: true})
		return
	}
	n.spare--
	n.Grant()
}

func (n *node) Receive(from model.NodeID, m msg) {
	switch {
	case m.ask && n.issued < n.M:
		batch := n.W/n.U + 1 // the bug: fewer may be left
		n.issued += batch
		n.Send(from, msg{permits: batch})
	case m.ask:
		n.Send(from, msg{})
	case m.permits > 0:
		n.spare = m.permits - 1
		n.Grant()
	default:
		n.Reject()
	}
}

func TestBatch(t *testing.T) {
	blackbox.Check(t, blackbox.Controller[msg]{
		New: func(s *blackbox.Site[msg]) blackbox.ControllerNode[msg] { return &node{Site: s} },
		Ops: []model.Op{model.AddLeaf, model.AddInternal, model.Remove},
	}, blackbox.Options{})
}
