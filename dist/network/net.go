package network

import (
	"fmt"

	"example.com/turnstile/model"
)

// Link numbers one direction of one channel. Messages on a link keep their order unless the
// schedule says Reorder.
type Link int32

// Header is what the network knows about a message.
type Header struct {
	Link     Link
	From, To model.NodeID
	// Stamp numbers the messages of a run in the order of sending.
	Stamp uint32
}

// Envelope is a message on its way.
type Envelope[M fmt.Stringer] struct {
	Header
	Msg M
}

// Receiver is the nodes of a protocol.
type Receiver[M fmt.Stringer] interface {
	// Receive hands e to node e.To, which answers through out. It may change e.Msg, but not keep it.
	Receive(out *Net[M], e *Envelope[M])
}

// ReceiverFunc makes a Receiver of a function.
type ReceiverFunc[M fmt.Stringer] func(out *Net[M], e *Envelope[M])

// Receive calls f.
func (f ReceiverFunc[M]) Receive(out *Net[M], e *Envelope[M]) { f(out, e) }

// Options say how one run is scheduled and watched.
type Options struct {
	Schedule model.Schedule
	// Record keeps every delivery for Recording.
	Record bool
	// Watcher, if set, sees every message.
	Watcher Watcher
}

// Watcher sees a message when it is sent, and again just before it is received.
type Watcher interface {
	Sent(Header, fmt.Stringer)
	Delivered(Header, fmt.Stringer)
}

// Network is a Net of any message type, as those who drive a run see it.
type Network interface {
	Step() bool
	Drain(limit int64) bool
	Ready() int
	Peek(i int) Header
	Find(Packet) int
	Deliver(i int)
	Steps() int64
	Messages() int64
	Quiet() bool
	Recording() (all, nonDefault []model.Choice)
}

type slot[M fmt.Stringer] struct {
	Envelope[M]
	after int32 // the next message on the same link, or the next free slot
}

// Net is a simulated asynchronous network. The zero value is ready for Reset.
type Net[M fmt.Stringer] struct {
	// A message stays in one slot from Send to delivery. Slot 0 stands for none.
	slots []slot[M]
	last  []int32      // by link
	ready []int32      // first on their links: a heap under a ranked scheduler, else in no order
	free  int32        // never 0
	hand  int32        // the slot being delivered, until it is passed on
	at    model.NodeID // the node that is receiving
	// vacancy is 1 more than the place in ready that the message in hand has left, until another takes it.
	vacancy int

	nodes   Receiver[M]
	steps   int64
	inputs  int64 // deliveries that came from the environment
	posts   uint32
	stamp   uint32
	plain   bool // uniform picks, and nobody watching
	watched bool // by a Watcher or the recorder
	dice    dice

	ahead    lookahead
	options  Options
	ranking  ranking
	recorder recorder
	threads  *threads[M]
}

// Reset empties the network for a run on links 0 to links-1. It keeps its memory.
func (n *Net[M]) Reset(links int, nodes Receiver[M], o Options) {
	n.last, n.nodes, n.options = model.Reuse(n.last, links), nodes, o
	n.steps, n.inputs, n.posts, n.stamp, n.threads = 0, 0, 0, 0, nil
	n.dice = newDice(o.Schedule.Seed)
	n.ranking.reset(&o.Schedule, n.dice, links)
	n.recorder.reset(&o)
	n.empty()
	n.ahead.warm, n.ahead.left = nil, 0
	if o.Schedule.Scheduler == model.Goroutines {
		n.threads = &threads[M]{mailboxes: map[model.NodeID]*mailbox[M]{}}
	}
	n.watched = o.Record || o.Watcher != nil || n.recorder.between != nil
	n.plain = !n.ranking.on && !n.watched
}

func (n *Net[M]) empty() {
	n.slots, n.ready, n.hand, n.vacancy = model.Reuse(n.slots, 1), n.ready[:0], 0, 0
	n.grow()
}

// Ready counts the messages and inputs that could be delivered now.
func (n *Net[M]) Ready() int { return len(n.ready) }

// Peek describes the i-th of them.
func (n *Net[M]) Peek(i int) Header { return n.slots[n.ready[i]].Header }

// Steps counts the deliveries so far, inputs included.
func (n *Net[M]) Steps() int64 { return n.steps }

// Messages counts the deliveries from one node to another.
func (n *Net[M]) Messages() int64 { return n.steps - n.inputs }

// Quiet tells whether no message is in flight, though inputs may be. On goroutines it is never sure.
func (n *Net[M]) Quiet() bool { return n.threads == nil && n.stamp-n.posts == uint32(n.Messages()) }
