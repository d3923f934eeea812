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

// Receiver hands e to node e.To, which answers through out. It may change e, but not keep it.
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
	Deliver(i int)
	Steps() int64
	Messages() int64
	Quiet() bool
	Recording() (all, nonDefault []model.Choice)
}

// Net is a simulated asynchronous network. The zero value is ready for Reset.
type Net[M fmt.Stringer] struct {
	ready   []Envelope[M] // deliverable now: a heap under a ranked scheduler, else in no order
	current Envelope[M]
	links   fifos[M]
	receive Receiver[M]
	steps   int64
	inputs  int64 // deliveries that came from the environment
	posts   uint32
	stamp   uint32
	plain   bool // uniform picks, FIFO links, nobody watching: the path that campaigns take
	pcg     rand.PCG

	options  Options
	ranking  ranking
	recorder recorder
	threads  *threads[M]
}

// Reset empties the network for a run on links 0 to links-1. It keeps its memory.
func (n *Net[M]) Reset(links int, receive Receiver[M], o Options) {
	n.ready, n.receive, n.options = n.ready[:0], receive, o
	n.steps, n.inputs, n.posts, n.stamp, n.threads = 0, 0, 0, 0, nil
	n.links.reset(links)
	n.pcg.Seed(o.Schedule.Seed, 0x7475726e)
	n.ranking.reset(&o.Schedule, &n.pcg, links)
	n.recorder = recorder{}
	if o.Schedule.Scheduler == model.Goroutines {
		n.threads = &threads[M]{mailboxes: map[model.NodeID]*mailbox[M]{}}
	}
	n.plain = !n.ranking.on && !o.Schedule.Reorder && !o.Record && o.Watcher == nil && n.threads == nil
}

// Send puts m on a link from the node that is now receiving.
func (n *Net[M]) Send(link Link, to model.NodeID, m *M) { n.send(link, n.current.To, to, m) }

// Post gives node to an input from the environment, which arrives when the schedule decides.
// Inputs on one link keep their order.
func (n *Net[M]) Post(link Link, to model.NodeID, m *M) {
	n.posts++
	n.send(link, model.Environment, to, m)
}

func (n *Net[M]) send(link Link, from, to model.NodeID, m *M) {
	n.stamp++
	if !n.plain || !n.links.claim(link) {
		n.sendSlowly(&Envelope[M]{Header{link, from, to, n.stamp}, *m})
		return
	}
	last := len(n.ready)
	if last == cap(n.ready) {
		n.ready = append(n.ready, Envelope[M]{})
	}
	n.ready = n.ready[:last+1]
	e := &n.ready[last]
	e.Link, e.From, e.To, e.Stamp, e.Msg = link, from, to, n.stamp, *m
}

func (n *Net[M]) sendSlowly(e *Envelope[M]) {
	if n.threads != nil {
		n.dispatch(e)
		return
	}
	if w := n.options.Watcher; w != nil {
		w.Sent(e.Header, e.Msg)
	}
	var due int64
	if n.ranking.on {
		due = n.ranking.rank(e.Header)
	}
	if n.options.Schedule.Reorder || n.links.claim(e.Link) {
		n.offer(e, due)
	} else {
		n.links.hold(e, due)
	}
}

// Step delivers the message that the scheduler picks. It is false if there is none.
func (n *Net[M]) Step() bool {
	if len(n.ready) == 0 {
		return false
	}
	if n.ranking.on {
		n.Deliver(n.pick())
	} else {
		n.Deliver(below(&n.pcg, len(n.ready)))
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
	e := &n.current
	*e = n.ready[i]
	if !n.plain {
		n.withdraw(i)
	} else if next := n.links.release(e.Link); next != nil {
		n.ready[i] = next.Envelope
	} else {
		last := len(n.ready) - 1
		n.ready[i] = n.ready[last]
		n.ready = n.ready[:last]
	}
	n.count(e.From)
	n.receive(n, e)
}

func (n *Net[M]) count(from model.NodeID) {
	n.steps++
	n.inputs += int64(uint32(from) >> 31) // only the environment is negative
}

// withdraw takes the i-th ready message out, and lets in the next one on its link. Under uniform
// picks it leaves the same order as Deliver's plain path, so that watching a run does not change it.
func (n *Net[M]) withdraw(i int) {
	e := &n.current
	if n.options.Record {
		n.record(i)
	}
	if w := n.options.Watcher; w != nil {
		w.Delivered(e.Header, e.Msg)
	}
	var next *held[M]
	if !n.options.Schedule.Reorder {
		next = n.links.release(e.Link)
	}
	if n.ranking.on {
		n.ranking.advance(n.ranking.due[i])
	}
	n.replace(i, next)
}

// Ready counts the messages and inputs that could be delivered now.
func (n *Net[M]) Ready() int { return len(n.ready) }

// Peek describes the i-th of them.
func (n *Net[M]) Peek(i int) Header { return n.ready[i].Header }

// Steps counts the deliveries so far, inputs included.
func (n *Net[M]) Steps() int64 { return n.steps }

// Messages counts the deliveries from one node to another.
func (n *Net[M]) Messages() int64 { return n.steps - n.inputs }

// Quiet tells whether no message is in flight, though inputs may be. On goroutines it is never sure.
func (n *Net[M]) Quiet() bool { return n.threads == nil && n.stamp-n.posts == uint32(n.Messages()) }
