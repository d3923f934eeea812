// Package explore searches every schedule of a message-passing system. docs/explorer.md argues
// why its shortcuts lose nothing.
//
//	system.go   what it needs to know of a protocol
//	steps.go    each node's states and steps, worked out once by the protocol's own code
//	links.go    the messages in flight
//	watchers.go the checkers' state along the path
//	search.go   the depth-first search and its partial-order reduction
//	cache.go    the states seen
//
// It imports model, model/state and dist/network, and no protocol or checker.
package explore

import (
	"hash/maphash"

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
type Journal struct {
	entries []func()
	touches Footprint
	first   bool
	key     uint64 // a hash of the events
}

// Footprint is a set of parts of the watchers' state. Parts may share a bit, at a cost in time only.
type Footprint uint64

// Part is the footprint of one part. Part v belongs to node v, and is touched by each of its steps.
func Part[N ~int32](number N) Footprint { return 1 << (uint32(number) % 64) }

// Defer has observe called with event when the step is taken. It may post inputs. Its effect must
// depend on the event and the watchers' state alone.
//
// Take two steps, both enabled, whose footprints are disjoint. Either order must leave the watchers
// in the same state, and a step that passes their checks must still pass after the other.
func Defer[E comparable](j *Journal, touches Footprint, event E, observe func(E)) {
	j.entries = append(j.entries, func() { observe(event) })
	j.touches, j.key = j.touches|touches, Mix(j.key, maphash.Comparable(seed, event))
}

var seed = maphash.MakeSeed()

// Commutes declares that this step commutes with all that could happen before it, even at its own
// node. The search then takes it at once and tries no other order.
func (j *Journal) Commutes() { j.first = true }
