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
			i = n.dice.below(len(n.ready))
		} else {
			i = n.pickSlowly(forced)
		}
		s := n.ready[i]
		e := &n.slots[s]
		n.count(e.From)
		if n.hand, n.at, n.vacancy = s, e.To, i+1; e.after == 0 {
			n.last[e.Link] = 0
		} else if n.place(e.after); n.ranking.on {
			n.ranking.settle(n.ready, i)
		}
		if n.nodes.Receive(n, &e.Envelope); n.hand != 0 {
			n.slots[n.hand].after, n.free, n.hand = n.free, n.hand, 0
		}
		if n.vacancy != 0 { // the step made nothing ready
			end := len(n.ready) - 1
			n.ready[i], n.vacancy = n.ready[end], 0
			if n.ready = n.ready[:end]; n.ranking.on && i < end {
				n.ranking.settle(n.ready, i)
			}
		}
	}
}

func (n *Net[M]) pickSlowly(i int) int {
	r := &n.ranking
	switch {
	case i >= 0:
	case r.on && len(r.choices) == 0:
		i = r.pick(len(n.ready))
	case r.on:
		i = n.pickRecorded()
	case len(n.last) >= largeNetwork && len(n.ready) >= 2*batch:
		i = n.pickAhead()
	default:
		i = n.dice.below(len(n.ready))
	}
	if r.on {
		r.advance(n.ready[i])
	}
	if n.watched {
		n.witnessDelivery(i)
	}
	return i
}

func (n *Net[M]) count(from model.NodeID) {
	n.steps++
	n.inputs += int64(uint32(from) >> 31) // only the environment is negative
}
