// Package binhierarchy is a reconstruction of the controller of Afek, Awerbuch, Plotkin and Saks,
// for trees that grow by leaves. It follows the sketch in Section 1 of Korman and Kutten, which
// gives no levels, sizes or distances: those are chosen here, and may differ from the original's.
// It is one (M,W)-controller for a known U, with no iterations, like the paper's basic controller.
//
// It is written as a user's controller would be, and imports only model and properties/blackbox.
//
// # The bins
//
// A node at depth d has a local bin of level -1 and, unless it is the root, a shared bin whose level
// is the number of trailing zero bits of d. The supervisor of a bin is the nearest bin of the next
// level on the way up, or else the root's store of M permits. From level l >= 0 that is 2^l or 3*2^l
// hops. A request takes a permit from its local bin, and an empty bin asks its supervisor for a refill.
//
// The local bins matter. If a request could draw on its node's shared bin, each of the many leaves of
// a broom could strand a large one.
//
// # Why the waste is at most W
//
// A bin of level l holds max(1, 2^(l+s)) permits, where s is the greatest integer with 2^s U L <= W
// and L is the number of bits of U. A bin is refilled only to serve someone, so at rest a shared bin
// has at most 2^(l+s-1) permits and a local one fewer than 2^(s-1). A bin of level l >= 1 is used only
// from a path of 2^(l-1) nodes below it, and the paths of one level are disjoint, so at most
// U/2^(l-1) such bins are used. Each of the levels 1 to L-1 thus strands at most 2^s U permits, and so
// do levels -1 and 0 together. The root gives out its last permit before it refuses anyone.
package binhierarchy

import (
	"math/bits"

	"example.com/turnstile/model"
	"example.com/turnstile/properties/blackbox"
)

// Controller is the bin hierarchy, ready for blackbox.Check.
var Controller = blackbox.Controller[Message]{Name: "bin-hierarchy", New: newNode, Ops: []model.Op{model.AddLeaf}, Bound: bound}

// Message asks for a refill of the bin of a level at a node, or brings it.
type Message struct {
	ask     bool
	node    model.NodeID
	level   int
	hops    int   // that an ask has yet to climb
	permits int64 // in a refill; none means that there will never be more
}

const local = -1

type node struct {
	*blackbox.Site[Message]
	local, shared bin
}

type bin struct {
	level   int
	permits int64
	dry     bool      // no refill will ever come
	waiting []Message // a refill is on its way for the first of these
}

func newNode(s *blackbox.Site[Message]) blackbox.ControllerNode[Message] {
	n := &node{Site: s, local: bin{level: local}, shared: bin{level: bits.TrailingZeros(uint(s.Depth))}}
	if s.ID == s.Root {
		n.shared = bin{permits: s.M, dry: true}
	}
	return n
}

func (n *node) Request(model.Request) { n.enqueue(&n.local, Message{}) }

func (n *node) Receive(_ model.NodeID, m Message) {
	switch {
	case m.ask && m.hops > 0 && n.ID != n.Root:
		m.hops--
		n.Send(n.Parent(), m)
	case m.ask:
		n.enqueue(&n.shared, m)
	case m.level == local:
		n.refill(&n.local, m.permits)
	default:
		n.refill(&n.shared, m.permits)
	}
}

func (n *node) enqueue(b *bin, m Message) {
	if b.waiting = append(b.waiting, m); len(b.waiting) == 1 {
		n.serve(b)
	}
}

func (n *node) refill(b *bin, permits int64) {
	b.permits, b.dry = permits, permits == 0
	n.serve(b)
}

// serve answers those who wait at b, until it is empty and must ask its supervisor.
func (n *node) serve(b *bin) {
	for ; len(b.waiting) > 0; b.waiting = b.waiting[1:] {
		switch m := b.waiting[0]; {
		case b.permits == 0 && !b.dry:
			n.Send(n.ID, Message{ask: true, node: n.ID, level: b.level, hops: toSupervisor(n.Depth, b.level)})
			return
		case b.level != local:
			permits := min(b.permits, size(m.level, n.W, n.U))
			b.permits -= permits
			n.Send(m.node, Message{node: m.node, level: m.level, permits: permits})
		case b.permits > 0:
			b.permits--
			n.Grant()
		default:
			n.Reject()
		}
	}
}

// toSupervisor is the distance up to the nearest depth that has exactly level+1 trailing zero bits.
func toSupervisor(depth, level int) int {
	step := 1 << (level + 1)
	return (depth + step) % (2 * step)
}

// size is max(1, 2^(level+s)).
func size(level int, w, u int64) int64 {
	// The quotient is W 2^(level+1) / UL, so its top bit stands for twice the size.
	twice := model.Product(w, 1<<(level+1)) / (u * int64(bits.Len64(uint64(u))))
	return 1 << max(bits.Len64(uint64(twice))-2, 0)
}

// bound adds up the round trips to a supervisor. At each level there is at most one for each request.
// There are also at most M/size full refills, as a permit enters one bin of a level, and for each bin
// in use one short refill and one refusal.
func bound(s *model.Scenario) (messages int64) {
	for level := local; level < bits.Len64(uint64(s.U)); level++ {
		hops, used := int64(1), s.U
		if level != local {
			hops, used = 3<<level, s.U>>max(level-1, 0)
		}
		messages += 2 * hops * min(int64(len(s.Requests)), s.M/size(level, s.W, s.U)+2*used)
	}
	return messages
}
