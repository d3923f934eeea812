package dist

import (
	"fmt"

	"example.com/turnstile/model"
)

type kind uint8

const (
	// An agent, by what it is doing.
	climb    kind = iota // up, locking and looking for a package
	carry                // down, with a package in its Bag
	descend              // down, with nothing
	refuse               // down, with a reject
	postpone             // down, to wait for the next iteration
	reserve              // as postpone, for the agent that ended this iteration
	ascend               // up again to the topmost node that it locked
	unlock               // down, unlocking
	depart               // ascend's first hop, out of a removed node
	// Waves.
	reject
	closeUp
	echo
	reopen
	// Handshakes.
	create
	created
	newParent
	bye
	adopt
	handOver
	handOverStatic
	// An application's own message.
	note
	// From the environment.
	arrive
	kinds
)

// Message is all that travels between nodes. An agent is a message too.
type Message struct {
	kind    kind
	account model.Account // whose package is sought, carried or handed over
	bag     uint8         // the level of that package
	op      model.Op      // of an arriving request
	request int32         // names the agent; the protocol only compares it with a lock's holder
	// distance is the taxi's Distance, and top the greatest Distance at which the agent holds a lock.
	distance, top int32
	// node is the child that a climber came from, or the subject of a handshake.
	node, child model.NodeID
	// nodes and count are the size and the permits of an echo, or the size and the waste of an
	// iteration; count is also what a handover moves.
	nodes int32
	count int64
}

func (m Message) String() string {
	agent := fmt.Sprintf("agent %d ", m.request)
	switch m.kind {
	case climb:
		return agent + "climbs"
	case carry:
		return agent + fmt.Sprintf("carries a level-%d package of %s", m.bag, m.account)
	case descend:
		return agent + "comes back down"
	case refuse:
		return agent + "carries a reject"
	case postpone, reserve:
		return agent + "is sent back to wait"
	case ascend, depart:
		return agent + "returns to its top"
	case unlock:
		return agent + "unlocks"
	case echo:
		return fmt.Sprintf("Echo(%s, %s)", model.Plural(m.nodes, "node"), model.Plural(m.count, "permit"))
	case reopen:
		return fmt.Sprintf("Reopen(%s, W = %d)", model.Plural(m.nodes, "node"), m.count)
	case handOver:
		return fmt.Sprintf("HandOver(%d x level %d)", m.count, m.bag)
	case handOverStatic:
		return fmt.Sprintf("HandOver(%d static)", m.count)
	case note:
		return "a message of the application"
	case arrive:
		return fmt.Sprintf("request %d (%s)", m.request, m.op)
	}
	return [kinds]string{reject: "Reject", closeUp: "Close", create: "Create", created: "Created",
		newParent: "NewParent", bye: "Bye", adopt: "Adopt"}[m.kind]
}
