package network

import "example.com/turnstile/model"

// Step delivers the message that the scheduler picks. It is false if there is none.
func (n *Net[M]) Step() bool {
	some := len(n.ready) > 0
	n.run(n.steps+1, -1)
	return some
}

// Drain delivers until nothing is in flight. It is false if the run passes limit steps first.
func (n *Net[M]) Drain(limit int64) bool {
	if n.threads != nil {
		return n.drainThreads(limit)
	}
	n.run(limit, -1)
	return len(n.ready) == 0
}

// Deliver delivers the i-th of the Ready messages, whatever the scheduler would pick.
func (n *Net[M]) Deliver(i int) { n.run(n.steps+1, i) }

// run delivers up to step limit. Each pick is the scheduler's if forced is negative.
func (n *Net[M]) run(limit int64, forced int) {
	for usual := n.plain && forced < 0 && len(n.last) < largeNetwork; n.steps < limit && len(n.ready) > 0; {
		var i int
		if usual {
			i = n.pickUniformly()
		} else {
			i = n.pickSlowly(forced)
		}
		ready := n.ready
		s := ready[i]
		e := &n.slots[s]
		if e.after != 0 {
			ready[i] = e.after
		} else {
			end := len(ready) - 1
			ready[i], n.ready, n.last[e.Link] = ready[end], n.ready[:end], 0
		}
		n.count(e.From)
		if n.hand, n.at = s, e.To; n.ranking.on {
			n.ranking.taken(s, n.ready, i)
		}
		if n.receive(n, &e.Envelope); n.hand != 0 {
			n.slots[n.hand].after, n.free, n.hand = n.free, n.hand, 0
		}
	}
}

func (n *Net[M]) pickUniformly() int {
	n.roll = n.roll*6364136223846793005 + 1442695040888963407 // Knuth's generator; scale reads only its good, high bits
	return scale(n.roll, len(n.ready))
}

func (n *Net[M]) pickSlowly(i int) int {
	switch {
	case i >= 0:
	case n.ranking.on:
		i = n.pick()
	case len(n.last) >= largeNetwork && len(n.ready) >= 2*batch:
		i = n.pickAhead()
	default:
		i = n.pickUniformly()
	}
	if n.options.Record || n.recorder.between != nil {
		n.record(i)
	}
	if w := n.options.Watcher; w != nil {
		e := &n.slots[n.ready[i]]
		w.Delivered(e.Header, e.Msg)
	}
	return i
}

func (n *Net[M]) count(from model.NodeID) {
	n.steps++
	n.inputs += int64(uint32(from) >> 31) // only the environment is negative
}
