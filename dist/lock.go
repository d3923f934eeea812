package dist

import (
	"slices"

	"example.com/turnstile/model"
)

// enter is item 1a: a climbing agent locks the node, or waits for it.
func (n *node) enter(a *Message) {
	switch n.holder {
	case nobody:
		n.lock(a)
		n.inspect(a)
	case a.request: // it climbs again over nodes that it holds
		n.inspect(a)
	default:
		n.emit(model.Queued, a.request, int64(a.distance))
		n.queue.push(waiter{a.request, a.distance, a.node, a.account})
	}
}

func (n *node) lock(a *Message) {
	if a.top = a.distance; a.distance > 0 {
		if n.down = a.node; n.reading == model.D2 {
			return
		}
	}
	n.holder = a.request
	n.emit(model.Locked, a.request, 0)
}

// unlock lets the first waiting agent in, before any other can arrive.
func (n *node) unlock() {
	n.emit(model.Unlocked, n.holder, 0)
	n.holder, n.down = nobody, model.None
	for n.holder == nobody && !n.queue.empty() {
		a := n.queue.pop().agent()
		n.enter(&a)
	}
	if n.gate == closed {
		n.echoIfStill()
	}
}

// waiter is a climbing agent in a queue. It holds every node below this one.
type waiter struct {
	request, distance int32
	from              model.NodeID
	account           model.Account
}

func (w waiter) agent() Message {
	return Message{kind: climb, request: w.request, distance: w.distance, node: w.from, account: w.account}
}

// queue is first in, first out. It has at most one agent per child, and the node's own.
type queue struct {
	head, tail int32
	ring       []waiter // its length is a power of two
}

func (q *queue) empty() bool { return q.head == q.tail }

func (q *queue) at(i int32) *waiter { return &q.ring[int(i)&(len(q.ring)-1)] }

func (q *queue) push(w waiter) {
	if int(q.tail-q.head) == len(q.ring) {
		// Two copies end to end keep every index on its waiter.
		q.ring = slices.Concat(q.ring, q.ring)
		if len(q.ring) == 0 {
			q.ring = make([]waiter, 2)
		}
	}
	*q.at(q.tail) = w
	q.tail++
}

func (q *queue) pop() waiter {
	q.head++
	return *q.at(q.head - 1)
}

// extract removes the agent that came from child, if there is one.
func (q *queue) extract(child model.NodeID) (found waiter, ok bool) {
	for range q.tail - q.head {
		if w := q.pop(); w.from == child {
			found, ok = w, true
		} else {
			q.push(w)
		}
	}
	return found, ok
}
