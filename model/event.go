package model

import "fmt"

// EventKind says what a controller did.
type EventKind uint8

// Operations on the data structure. Lemma B.4 says that both engines perform the same ones.
const (
	// Issued: the root, Node, created a package of Level with Count permits.
	Issued EventKind = iota
	// Overflowed: the root could not, as Issued would pass M.
	Overflowed
	// Taken: a package of Level left the filler Node.
	Taken
	// Left: a split left a package of Level at Node.
	Left
	// Handed: a removed node passed Count packages of Level to its parent, Node.
	Handed
	// HandedStatic: a removed node passed Count static permits to its parent, Node.
	HandedStatic
	// Changeover: Account ran out, and a new iteration began with Count permits on Node nodes.
	Changeover
	// Answered: the request got Answer at Node.
	Answered
)

// Events of the distributed controller alone. Each happens at Node.
const (
	// Arrived: the request came from the environment.
	Arrived EventKind = Answered + 1 + iota
	// TurnedBack: the agent, climbing for Account, met a reject package or a changeover at distance Count.
	TurnedBack
	// Parked: the request waits at its origin for the next iteration.
	Parked
	// Flagged: the wave of a reject (if Answer is Rejected) or of a changeover came.
	Flagged
	// Leaving: Node began the handshake of its removal.
	Leaving
	// Adopted: Node took Count as a child.
	Adopted
	// Dropped: a wave came to a removed node.
	Dropped
	// Lost: any other message came to a removed node.
	Lost
	// Queued: the agent, at distance Count, began to wait for the lock.
	Queued
	// Redirected: a topological change sent the waiting agent elsewhere.
	Redirected
	Locked
	Unlocked
)

// NoRequest is the Request of an event that belongs to none.
const NoRequest = -1

// Event is all that checkers learn from an engine while it runs.
type Event struct {
	What
	// Request is an index into the scenario's requests.
	Request int32
	Node    NodeID
	Count   int64
}

// What is a struct of its own because Go keeps a struct in registers only if it has at most four fields.
type What struct {
	Kind    EventKind
	Account Account
	Level   uint8
	Answer  Answer
}

// IsOperation tells whether e is one of the operations of Lemma B.4.
func (e Event) IsOperation() bool { return e.Kind <= Answered }

// Tell puts e in the paper's words, with the node ids of s's file.
func (s *Scenario) Tell(e Event) string {
	v := s.ID(e.Node)
	pkg := fmt.Sprintf("level-%d package", e.Level)
	if e.Account == Changes {
		pkg += " of the change counter"
	}
	switch e.Kind {
	case Issued:
		return fmt.Sprintf("the root issues a %s of size %d", pkg, e.Count)
	case Overflowed:
		return fmt.Sprintf("the root cannot issue a %s: Issued would pass M", pkg)
	case Taken:
		return fmt.Sprintf("takes a %s from the filler %d", pkg, v)
	case Left:
		return fmt.Sprintf("splits its package and leaves a %s at %d", pkg, v)
	case Handed:
		return fmt.Sprintf("hands %d x %s to the parent %d", e.Count, pkg, v)
	case HandedStatic:
		return fmt.Sprintf("hands a static package of size %d to the parent %d", e.Count, v)
	case Changeover:
		return fmt.Sprintf("the %s have run out: a new iteration starts with M = %d and n = %d", e.Account, e.Count, e.Node)
	case Answered:
		return e.Answer.String()
	case Arrived:
		return "arrives"
	case TurnedBack:
		return fmt.Sprintf("is turned back at %d", v)
	case Parked:
		return "waits for the next iteration"
	case Flagged:
		if e.Answer == Rejected {
			return fmt.Sprintf("a reject package is placed at %d", v)
		}
		return fmt.Sprintf("the changeover closes %d", v)
	case Leaving:
		return fmt.Sprintf("node %d leaves the tree", v)
	case Adopted:
		return fmt.Sprintf("%d adopts %d", v, s.ID(NodeID(e.Count)))
	case Dropped:
		return fmt.Sprintf("the wave is dropped at the removed node %d", v)
	case Lost:
		return fmt.Sprintf("a message is lost at the removed node %d", v)
	case Queued:
		return fmt.Sprintf("waits for the lock of %d", v)
	case Redirected:
		return fmt.Sprintf("is sent on from the queue of %d", v)
	case Locked:
		return fmt.Sprintf("locks %d", v)
	}
	return fmt.Sprintf("unlocks %d", v)
}
