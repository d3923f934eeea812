// Package explore searches every schedule of a message-passing system. docs/explorer.md argues
// why its shortcuts lose nothing.
//
//	system.go      what it needs to know of a protocol
//	steps.go       the catalogue: each node's states and steps, run once by the protocol's own code
//	links.go       the messages in flight
//	search.go      the depth-first search, with sleep sets
//	persistent.go  which moves are enough in a state
//	diamond.go     whether two steps of one node commute
//	cache.go       the states seen
//
// It imports model, model/state and dist/network, and no protocol or checker.
package explore

import (
	"example.com/turnstile/dist/network"
	"example.com/turnstile/model"
	"example.com/turnstile/model/state"
)

// System is a protocol's nodes, with their first inputs posted, and those who watch them.
type System interface {
	// Hand must depend on the packet and its node's state alone, and change no other state. What
	// concerns the watchers goes to the Journal.
	network.Bench
	// Node adds all the state of one node to an image.
	Node(v model.NodeID, im *state.Image)
	// Watchers adds the state of the checkers and of the environment, with all that the final
	// checks will need of the history.
	Watchers(im *state.Image)
}

// Journal keeps what one step has to tell the watchers. A node's step is worked out once, but
// told each time that the search takes it.
type Journal struct{ entries []entry }

type entry struct {
	event any // only compared
	Footprint
	tell func()
}

// Defer has observe called with event whenever the step is taken. It may post inputs.
//
// Two events whose footprints do not clash must commute: either order leaves the watchers in the
// same state, and fails a check or not alike. So an event that only adds to sums needs no footprint.
func Defer[E comparable](j *Journal, event E, f Footprint, observe func(E)) {
	j.entries = append(j.entries, entry{event, f, func() { observe(event) }})
}

// Footprint says which parts of the watchers' state an event reads, and which it changes. Changes
// that do not commute with each other count as reads too.
type Footprint struct{ Reads, Changes Parts }

// Exclusive is the footprint of an event whose order matters to all others on these parts.
func Exclusive(p Parts) Footprint { return Footprint{p, p} }

// Clashes tells whether the order of two events may matter.
func (f Footprint) Clashes(g Footprint) bool { return f.Reads&g.Changes|f.Changes&g.Reads != 0 }

func (f *Footprint) add(g Footprint) { f.Reads, f.Changes = f.Reads|g.Reads, f.Changes|g.Changes }

// Parts is a set of parts. Two may share a bit, at a cost in time only.
type Parts uint64

// Part is the set of one part. Negative numbers count down from the last bit.
func Part[N ~int32](number N) Parts { return 1 << (uint32(number) % 64) }
