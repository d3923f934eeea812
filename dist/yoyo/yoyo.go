// Package yoyo is the Yo-Yo election, asynchronous, with or without pruning. Links point from the
// smaller id to the larger. In each iteration the sources' ids flow down ("Yo-"), votes flow back
// ("-Yo"), and the links that carried NO turn round. rules.go has the rules, and this file has the
// state. Links need not be FIFO.
//
// It may import model and what lies under the protocols in dist: network, ports and explore.
package yoyo

import (
	"fmt"

	"example.com/turnstile/dist/network"
	"example.com/turnstile/dist/ports"
	"example.com/turnstile/model"
)

type phase uint8

const (
	asleep    phase = iota
	greeting        // it waits for Hello on every link
	listening       // for a value on every in-link
	polling         // for a vote on every out-link
	retired
	done
)

// whiteboard is all that a node remembers, but for its links. Like them it holds no pointer, and
// a field is put back to its blank value once it no longer matters.
type whiteboard struct {
	phase     phase
	refused   bool  // a NO has come in this iteration
	iteration int32 // for the observer and for Rules.Stop; no rule reads it
	awaited   int32
	least     model.NodeID // the value passed on in this iteration
	parent    ports.Port   // the link over which it retired
}

type direction uint8

const (
	unknown direction = iota
	in
	out
	turned // an in-link from the next iteration on
	pruned
	child // pruned because its far end retired
)

type link struct {
	direction direction
	asked     bool // a value has gone out, and its vote has not come
	// The far end sends no second value until it has a vote for the first, so one place is enough.
	full  bool
	value model.NodeID
}

// Rules say which Yo-Yo is run.
type Rules struct {
	Reading model.Reading
	// Unpruned keeps every link. No node then learns that the election is over.
	Unpruned bool
	// Stop, unless 0, is the iteration at whose start the harness halts each node.
	Stop int32
}

// Election holds the nodes of one run. The zero value is ready for Reset.
type Election struct {
	boards []whiteboard
	links  []link

	table    *ports.Table
	rules    Rules
	observer model.ElectionObserver
}

// Reset puts each node of t to sleep. It keeps the election's memory.
func (e *Election) Reset(t *ports.Table, rules Rules, observer model.ElectionObserver) {
	*e = Election{model.Reuse(e.boards, t.Nodes()), model.Reuse(e.links, t.Ports()), t, rules, observer}
}

// node is one node while it handles a message.
type node struct {
	*whiteboard
	*Election
	id         model.NodeID
	first, end ports.Port
	net        *network.Net[Message]
}

// Receive hands a message to its node.
func (e *Election) Receive(net *network.Net[Message], envelope *network.Envelope[Message]) {
	act, id := envelope.Msg.Content()
	m := arrival{act, id, ports.Port(envelope.Link)}
	n := node{whiteboard: &e.boards[envelope.To], Election: e, id: envelope.To, net: net}
	n.first, n.end = e.table.Row(n.id)
	if n.phase == asleep {
		if m.act != model.WakeUp {
			n.note(model.WokenByMessage, m.port)
		}
		n.wake()
	}
	switch m.act {
	case model.Hello:
		n.onHello(m)
	case model.Yo:
		n.onYo(m)
	case model.VoteYes, model.VoteNo, model.PruneYes, model.PruneNo, model.Retire:
		n.onVote(m)
	case model.Termination:
		n.terminate(m.id)
	}
	n.proceed()
}

// send numbers a link by the port where it arrives, so that a message need not carry that.
func (n *node) send(p ports.Port, act model.Act, id model.NodeID) {
	end, m := n.table.End(p), message(act, id)
	n.net.Send(end.Far.Link(), end.Peer, m)
	n.tell(act, end.Way)
}

func (n *node) note(act model.Act, p ports.Port) { n.tell(act, n.table.End(p).Way) }

func (n *node) tell(act model.Act, way model.Way) {
	n.observer.Observe(model.ElectionEvent{Act: act, Level: n.iteration, Node: n.id, Way: way})
}

// Waits lists who waits for whom. It is empty after an election that ended well.
func (e *Election) Waits() (waits []model.Wait) {
	for i, b := range e.boards {
		v := model.NodeID(i)
		for p, end := e.table.Row(v); p < end && b.awaited > 0; p++ {
			var what string
			switch l := e.links[p]; {
			case l.direction == unknown:
				what = "hello"
			case l.direction == in && !l.full:
				what = "value"
			case l.asked:
				what = "vote"
			default:
				continue
			}
			waits = append(waits, model.Wait{Node: v, For: e.table.End(p).Peer, Why: fmt.Sprintf("no %s has come in iteration %d", what, b.iteration)})
		}
	}
	return waits
}
