package blackbox_test

import (
	"context"
	"fmt"
	"log"

	"example.com/turnstile/model"
	"example.com/turnstile/properties/blackbox"
)

// wave is an id on its way out or back or, once won, the news of its victory.
type wave struct {
	id  model.NodeID
	won bool
}

// echo is the echo algorithm with extinction: every node starts a wave, and only the wave of the
// smallest id comes back from all sides.
type echo struct {
	*blackbox.Vertex[wave]
	best, parent model.NodeID
	heard        int
	done         bool
}

func (n *echo) Wake() {
	n.best, n.parent = n.ID, model.None
	n.spread(wave{id: n.ID}, model.None)
	n.answerIfComplete()
}

func (n *echo) Receive(from model.NodeID, w wave) {
	switch {
	case n.done || w.id > n.best:
	case w.won:
		n.announce(from)
	default:
		if w.id < n.best {
			n.best, n.parent, n.heard = w.id, from, 0
			n.spread(w, from)
		}
		n.heard++
		n.answerIfComplete()
	}
}

func (n *echo) answerIfComplete() {
	switch {
	case n.heard < len(n.Neighbours):
	case n.parent == model.None:
		n.announce(model.None)
	default:
		n.Send(n.parent, wave{id: n.best})
	}
}

func (n *echo) announce(from model.NodeID) {
	n.done = true
	n.Elect(n.best)
	n.spread(wave{n.best, true}, from)
}

func (n *echo) spread(w wave, except model.NodeID) {
	for _, peer := range n.Neighbours {
		if peer.ID != except {
			n.Send(peer.ID, w)
		}
	}
}

var extinction = blackbox.Election[wave]{
	New: func(v *blackbox.Vertex[wave]) blackbox.ElectionNode[wave] { return &echo{Vertex: v} },
	// Each of n waves, and the news, crosses an edge at most once in each direction.
	Bound: func(g *model.Graph) int64 { return int64(2 * len(g.Edges) * (g.Nodes + 1)) },
}

// In a test, the one call is blackbox.Check(t, extinction, blackbox.Options{}).
func ExampleElection() {
	outcome, story, err := blackbox.Search(context.Background(), extinction, blackbox.Options{Runs: 200})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(outcome.Executions, "executions, violation:", story)
	// Output: 200 executions, violation: <nil>
}
