package network

import (
	"fmt"
	"math/rand/v2"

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

// Receiver hands e to node e.To, which answers through out. It may change e.Msg, but not keep it.
type Receiver[M fmt.Stringer] func(out *Net[M], e *Envelope[M])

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

// Net is a simulated asynchronous network. The zero value is ready for Reset.
type Net[M fmt.Stringer] struct {
	// A message stays in one slot from Send to delivery. Slot 0 stands for none.
	slots []Envelope[M]
	after []int32 // by slot: the next message on the same link, or the next free slot
	last  []int32 // by link
	ready []int32 // first on their links: a heap under a ranked scheduler, else in no order
	free  int32
	hand  int32        // the slot being delivered, until it is passed on
	at    model.NodeID // the node that is receiving

	receive Receiver[M]
	steps   int64
	inputs  int64 // deliveries that came from the environment
	posts   uint32
	stamp   uint32
	plain   bool // uniform picks, FIFO links, nobody watching: the path that campaigns take
	pcg     rand.PCG
	roll    uint64 // the next uniform pick

	ahead    lookahead
	options  Options
	ranking  ranking
	recorder recorder
	threads  *threads[M]
}

// Reset empties the network for a run on links 0 to links-1. It keeps its memory.
func (n *Net[M]) Reset(links int, receive Receiver[M], o Options) {
	n.empty()
	n.last, n.receive, n.options = model.Reuse(n.last, links), receive, o
	n.steps, n.inputs, n.posts, n.stamp, n.threads = 0, 0, 0, 0, nil
	n.pcg.Seed(o.Schedule.Seed, 0x7475726e)
	n.roll = n.pcg.Uint64()
	n.ranking.reset(&o.Schedule, &n.pcg, links)
	n.recorder.reset(&o)
	n.ahead.warm, n.ahead.left = nil, 0
	if o.Schedule.Scheduler == model.Goroutines {
		n.threads = &threads[M]{mailboxes: map[model.NodeID]*mailbox[M]{}}
	}
	n.plain = !n.ranking.on && !o.Schedule.Reorder && !o.Record && o.Watcher == nil && n.threads == nil
}

func (n *Net[M]) empty() {
	n.slots, n.after, n.ready, n.free, n.hand = model.Reuse(n.slots, 1), model.Reuse(n.after, 1), n.ready[:0], 0, 0
}

// Send puts m on a link from the node that is now receiving.
func (n *Net[M]) Send(link Link, to model.NodeID, m M) {
	s := n.take()
	n.slots[s].Msg = m
	n.send(link, n.at, to, s)
}

// SendFrom is Send for a harness that acts for several nodes in one step. It is not for goroutines.
func (n *Net[M]) SendFrom(link Link, from, to model.NodeID, m *M) { n.send(link, from, to, n.fill(m)) }

// AddLink makes one more link, for a harness that cannot number them beforehand.
func (n *Net[M]) AddLink() Link {
	n.last = append(n.last, 0)
	return Link(len(n.last) - 1)
}

// Pass is Send for a message that the node will neither change nor send again. If that is the
// message in hand, as with an agent, it is not copied.
func (n *Net[M]) Pass(link Link, to model.NodeID, m *M) {
	s := n.hand
	if m == &n.slots[s].Msg {
		n.hand = 0
	} else {
		s = n.fill(m)
	}
	n.send(link, n.at, to, s)
}

// Post gives node to an input from the environment, which arrives when the schedule decides.
// Inputs on one link keep their order.
func (n *Net[M]) Post(link Link, to model.NodeID, m *M) {
	n.posts++
	if n.threads != nil {
		n.dispatch(&Envelope[M]{Header{Link: link, From: model.Environment, To: to}, *m})
		return
	}
	n.send(link, model.Environment, to, n.fill(m))
}

// fill copies m into a free slot.
func (n *Net[M]) fill(m *M) int32 {
	s := n.take()
	n.slots[s].Msg = *m
	return s
}

func (n *Net[M]) take() int32 {
	s := n.free
	if s == 0 {
		s = n.grow()
	}
	n.free = n.after[s]
	return s
}

func (n *Net[M]) grow() int32 {
	s := len(n.slots)
	if s == cap(n.slots) {
		n.slots = append(model.Reuse([]Envelope[M](nil), s+s/2+8)[:0], n.slots...)
	}
	n.slots, n.after = n.slots[:s+1], append(n.after, 0)
	return int32(s)
}

func (n *Net[M]) send(link Link, from, to model.NodeID, s int32) {
	n.stamp++
	n.slots[s].Header, n.after[s] = Header{link, from, to, n.stamp}, 0
	if !n.plain {
		n.sendSlowly(s)
	} else if n.join(link, s) {
		n.ready = append(n.ready, s)
	}
}

// join puts a slot last on its link, and tells whether it is first too.
func (n *Net[M]) join(link Link, s int32) bool {
	before := n.last[link]
	n.last[link] = s
	if before != 0 {
		n.after[before] = s
	}
	return before == 0
}

func (n *Net[M]) sendSlowly(s int32) {
	e := &n.slots[s]
	if w := n.options.Watcher; w != nil {
		w.Sent(e.Header, e.Msg)
	}
	if n.ranking.on {
		n.ranking.schedule(s, &e.Header)
	}
	if n.options.Schedule.Reorder || n.join(e.Link, s) {
		n.index(s)
		if n.ready = append(n.ready, s); n.ranking.on {
			n.ranking.push(n.ready)
		}
	}
}

// Step delivers the message that the scheduler picks. It is false if there is none.
func (n *Net[M]) Step() bool {
	if len(n.ready) == 0 {
		return false
	}
	switch {
	case n.ranking.on:
		n.Deliver(n.pick())
	case len(n.last) >= largeNetwork && len(n.ready) >= 2*batch:
		n.Deliver(n.pickAhead())
	default:
		i := scale(n.roll, len(n.ready))
		n.roll = n.roll*6364136223846793005 + 1442695040888963407 // Knuth's generator; scale reads only its good, high bits
		n.Deliver(i)
	}
	return true
}

// Drain delivers until nothing is in flight. It is false if the run passes limit steps first.
func (n *Net[M]) Drain(limit int64) bool {
	if n.threads != nil {
		return n.drainThreads(limit)
	}
	for n.steps < limit && n.Step() {
	}
	return len(n.ready) == 0
}

// Deliver delivers the i-th of the Ready messages, whatever the scheduler would pick.
func (n *Net[M]) Deliver(i int) {
	s := n.ready[i]
	e := &n.slots[s]
	if !n.plain {
		n.witness(i)
	}
	if next := n.after[s]; next != 0 {
		n.ready[i] = next
	} else {
		end := len(n.ready) - 1
		n.ready[i], n.ready, n.last[e.Link] = n.ready[end], n.ready[:end], 0
	}
	if n.ranking.on {
		n.ranking.taken(s, n.ready, i)
	}
	n.count(e.From)
	n.hand, n.at = s, e.To
	if n.receive(n, e); n.hand != 0 {
		n.after[s], n.free, n.hand = n.free, s, 0
	}
}

func (n *Net[M]) count(from model.NodeID) {
	n.steps++
	n.inputs += int64(uint32(from) >> 31) // only the environment is negative
}

func (n *Net[M]) witness(i int) {
	if n.options.Record || n.recorder.between != nil {
		n.record(i)
	}
	if w, e := n.options.Watcher, &n.slots[n.ready[i]]; w != nil {
		w.Delivered(e.Header, e.Msg)
	}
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
