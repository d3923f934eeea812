package dist

import (
	"example.com/turnstile/dist/network"
	"example.com/turnstile/model"
)

// Meter is told sizes in bits, from the encoding of wire.go.
type Meter interface {
	// Message comes just before node to receives a message from another node.
	Message(to model.NodeID, bits int64)
	// Memory comes after a step of v.
	Memory(v model.NodeID, bits int64)
}

// A whiteboard takes time to encode, the more so with a long queue. So each step of a run is
// measured until its credit, counted in fields, runs out. Then each step earns one more field.
const (
	initialCredit = 1 << 20
	fieldsPerNode = 32
)

// metering stands between the network and the nodes of a System that has a Meter, or that must count
// its messages under a lock because it runs on goroutines.
type metering struct {
	meter  Meter // or nil
	system *System
	credit int
	count  func(kind)
	before func(*network.Envelope[Message])
	after  func(*node)
}

// reset follows the network's.
func (x *metering) reset(meter Meter, s *System) {
	x.meter, x.system, x.credit = meter, s, initialCredit
	x.count = network.Guard(&s.net, func(k kind) { s.received[k]++ })
	x.before, x.after = network.Guard(&s.net, x.message), network.Guard(&s.net, x.memory)
}

func (x *metering) Receive(out *network.Net[Message], e *network.Envelope[Message]) {
	n := &x.system.nodes[e.To]
	if x.count(e.Msg.kind); x.meter != nil && e.From != model.Environment {
		x.before(e)
	}
	if n.receive(out, e); x.meter != nil {
		x.after(n)
	}
}

func (x *metering) message(e *network.Envelope[Message]) {
	w := wire{sizing: true}
	e.Msg.code(&w, &x.system.common.Parameters)
	x.meter.Message(e.To, w.size())
}

func (x *metering) memory(n *node) {
	x.credit++
	if fields := fieldsPerNode + int(n.queue.tail-n.queue.head); fields <= x.credit {
		x.credit -= fields
		w := wire{sizing: true}
		n.code(&w)
		x.meter.Memory(n.id, w.size())
	}
}
