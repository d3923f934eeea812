package dist

import (
	"example.com/turnstile/dist/network"
	"example.com/turnstile/model"
)

// nobody holds an unlocked node.
const nobody = model.NoRequest

// gate says whether a node serves agents.
type gate uint8

const (
	open      gate = iota
	rejecting      // it holds a reject package
	closed         // a changeover is under way
)

// node is one processor. Its fields are its whiteboard; those that every hop reads come first.
type node struct {
	*common
	out *network.Net[Message]

	id, parent model.NodeID
	holder     int32        // the agent that holds the lock
	down       model.NodeID // the child that the holder came from, or None where its walk ends
	exists     bool
	gate       gate
	uplink     uint8 // which of its two links leads to the parent
	queue      queue

	accounts [2]account
	children children
	request  model.Request // the one that arrived here and is not yet finished

	handshake  handshake
	changeover changeover
	root       *root // nil except at the root
}

// common is what all nodes know from the start. It never changes during a run.
type common struct {
	model.Parameters
	reading model.Reading
	observe func(model.Event)
	notify  func(notice)

	application Application // or nil
}

// account is one controller's part of a whiteboard.
type account struct {
	model.Packages
	model.Constants
}

// root is the part of a whiteboard that only the root has.
type root struct {
	iteration model.Iteration
	m, issued [2]int64 // M and Issued of each account
	exhausted model.Account
}

// receive is one atomic step of the node.
func (n *node) receive(out *network.Net[Message], e *network.Envelope[Message]) {
	m := &e.Msg
	if n.out = out; !n.exists && !n.receiveWhileAbsent(m) {
		return
	}
	switch m.kind {
	case climb:
		n.enter(m)
	case carry:
		n.carry(m)
	case descend, refuse, postpone, reserve:
		n.descend(m)
	case ascend:
		n.ascend(m)
	case unlock:
		n.unlockPath(m)
	case arrive:
		n.arrive(m)
	case reject:
		n.flag(rejecting)
	case closeUp:
		n.flag(closed)
	case echo:
		n.collect(m)
	case reopen:
		n.reopen(m)
	case note:
		n.readNote(e.From, m)
	default:
		n.shake(e.From, m)
	}
}

// receiveWhileAbsent tells whether a node that is not yet created, or is removed, still has a use for m.
func (n *node) receiveWhileAbsent(m *Message) bool {
	switch {
	case m.kind == arrive || m.kind == create || m.kind == note && n.parent == model.None:
		return true
	case n.handshake.byes > 0 && (m.kind == bye || m.kind == climb):
		return true
	case m.kind == reject || m.kind == closeUp:
		n.emit(model.Dropped, nobody, 0)
	default:
		n.emit(model.Lost, nobody, 0)
	}
	return false
}

func (n *node) emit(kind model.EventKind, request int32, count int64) {
	n.observe(model.Event{What: model.What{Kind: kind}, Request: request, Node: n.id, Count: count})
}

// operate reports what agent a does here to a package of its account.
func (n *node) operate(kind model.EventKind, a *Message, level uint8, count int64) {
	n.observe(model.Event{What: model.What{Kind: kind, Account: a.account, Level: level}, Request: a.request, Node: n.id, Count: count})
	n.count(kind, a)
}
