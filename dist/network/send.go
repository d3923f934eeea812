package network

import "example.com/turnstile/model"

// Send puts m on a link from the node that is now receiving.
func (n *Net[M]) Send(link Link, to model.NodeID, m M) {
	n.slots[n.free].Msg = m
	n.send(link, n.at, to, nil)
}

// SendFrom is Send for a harness that acts for several nodes in one step. It is not for goroutines.
func (n *Net[M]) SendFrom(link Link, from, to model.NodeID, m *M) { n.send(link, from, to, m) }

// Pass is Send for a message that the node will neither change nor send again. If that is the
// message in hand, as with an agent, it is not copied.
func (n *Net[M]) Pass(link Link, to model.NodeID, m *M) { n.send(link, n.at, to, m) }

// Post gives node to an input from the environment, which arrives when the schedule decides.
// Inputs on one link keep their order.
func (n *Net[M]) Post(link Link, to model.NodeID, m *M) {
	if n.posts++; n.threads != nil {
		n.dispatch(&Envelope[M]{Header{Link: link, From: model.Environment, To: to}, *m})
	} else {
		n.send(link, model.Environment, to, m)
	}
}

// AddLink makes one more link, for a harness that cannot number them beforehand.
func (n *Net[M]) AddLink() Link {
	n.last = append(n.last, 0)
	return Link(len(n.last) - 1)
}

// send sends m or, if that is nil, the message in the first free slot.
func (n *Net[M]) send(link Link, from, to model.NodeID, m *M) {
	s := n.hand
	e := &n.slots[s]
	if m == &e.Msg {
		n.hand = 0
	} else {
		s = n.free
		if e = &n.slots[s]; m != nil {
			e.Msg = *m
		}
		n.free = e.after
	}
	n.stamp++
	e.Header, e.after = Header{link, from, to, n.stamp}, 0
	i := -1
	if n.options.Schedule.Reorder || n.join(link, s) {
		i = n.place(s)
	}
	if !n.plain {
		n.sent(s, e, i)
	}
	if n.free == 0 {
		n.grow()
	}
}

// sent follows the sending of slot s, which is at place i in ready unless i is negative.
func (n *Net[M]) sent(s int32, e *slot[M], i int) {
	if r := &n.ranking; r.on {
		if r.keys[s] = (key{due: r.rank(&e.Header), stamp: e.Stamp}); i >= 0 {
			r.settle(n.ready, i)
		}
	}
	if n.watched {
		n.witnessSending(s, i >= 0)
	}
}

// join puts a slot last on its link, and tells whether it is first too.
func (n *Net[M]) join(link Link, s int32) bool {
	before := n.last[link]
	n.last[link] = s
	if before != 0 {
		n.slots[before].after = s
	}
	return before == 0
}

// place puts slot s among the ready ones, and tells where.
func (n *Net[M]) place(s int32) int {
	i := n.vacancy - 1
	if n.vacancy = 0; i < 0 {
		i = len(n.ready)
		n.ready = n.ready[:i+1]
	}
	n.ready[i] = s
	return i
}

// Reserve makes room for so many messages in flight. Growing by steps would hold two copies of them at once.
func (n *Net[M]) Reserve(messages int) {
	if messages > cap(n.slots) {
		n.slots = append(model.Resize([]slot[M](nil), messages)[:0], n.slots...)
		n.ready = append(make([]int32, 0, messages), n.ready...)
	}
}

// grow adds a free slot. ready and keys have room for every slot.
func (n *Net[M]) grow() {
	s := len(n.slots)
	if s == cap(n.slots) {
		n.Reserve(s + s/2 + 8)
	}
	if r := &n.ranking; r.on && len(r.keys) <= s {
		r.keys = append(r.keys, make([]key, cap(n.slots)-len(r.keys))...)
	}
	n.slots, n.free = n.slots[:s+1], int32(s)
	n.slots[s].after = 0
}
