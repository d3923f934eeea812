package dist

import (
	"example.com/turnstile/dist/network"
	"example.com/turnstile/model"
)

// Application is a protocol on top of the adaptive controller. Each method is part of one atomic
// step of the node at, and may touch only that node's share of the application's state.
type Application interface {
	// Frozen is called at the root before the first iteration, and after the last echo of each
	// changeover. The tree stands still until the application calls Resume.
	Frozen(at Site, next model.Iteration)
	// Reopened says that the iteration after a changeover has begun here.
	Reopened(at Site)
	// Receive takes a note from the parent or from a child.
	Receive(at Site, from model.NodeID, note Note)
	// Counts tells what an agent does here for the change counter, or that its package has come
	// to its request's origin (Arrived). It takes and gives the tag in the agent's Bag.
	Counts(at Site, what model.EventKind, level uint8, tag int64) int64
	// Inserting comes before a child is created, above another unless that is None. Notes sent to
	// the new node reach it first.
	Inserting(at Site, node, above model.NodeID)
	// Leaving is a removed node's last chance to write to its parent.
	Leaving(at Site)
}

// Note is a message of an application. A, B and C are not negative.
type Note struct {
	Kind    uint8 // below 32
	A, B, C int32
	// Node is an address, as in a handshake.
	Node model.NodeID
}

// Site is all that an application sees of a node: its ports.
type Site struct{ n *node }

// ID is the node's address.
func (s Site) ID() model.NodeID { return s.n.id }

// Parent is None at the root.
func (s Site) Parent() model.NodeID { return s.n.parent }

// Children is in no order, and must not be changed.
func (s Site) Children() []model.NodeID { return s.n.children.list }

// Send writes to the parent or to a child.
func (s Site) Send(to model.NodeID, x Note) {
	m := &Message{kind: note, bag: x.Kind, distance: x.A, top: x.B, nodes: x.C, node: x.Node}
	if to == s.n.parent {
		s.n.toParent(m)
	} else {
		s.n.toChild(to, m)
	}
}

// Resume ends what Frozen began, at the root.
func (s Site) Resume() {
	if s.n.gate == closed {
		s.n.restart()
	} else {
		s.n.notify(notice{what: prepared})
	}
}

// Guard makes observe safe for an application's nodes to call. Call it after Reset.
func Guard[E any](s *System, observe func(E)) func(E) { return network.Guard(&s.net, observe) }

// Note is what m carries for the application, if it is one of the application's messages.
func (m Message) Note() (x Note, ok bool) {
	return Note{m.bag, m.distance, m.top, m.nodes, m.node}, m.kind == note
}

// readNote takes a note. The one note from the environment starts the application.
func (n *node) readNote(from model.NodeID, m *Message) {
	if from == model.Environment {
		n.application.Frozen(Site{n}, n.root.iteration)
	} else {
		x, _ := m.Note()
		n.application.Receive(Site{n}, from, x)
	}
}

// count tells the application what agent a does here to a package of the change counter.
func (n *node) count(what model.EventKind, a *Message) {
	if n.application != nil && a.account == model.Changes {
		a.count = n.application.Counts(Site{n}, what, a.bag, a.count)
	}
}
