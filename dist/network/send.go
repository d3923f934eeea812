package network

import "example.com/turnstile/model"

// Send puts m on a link from the node that is now receiving.
func (n *Net[M]) Send(link Link, to model.NodeID, m M) {
	n.slots[n.free].Msg = m
	n.send(link, n.at, to)
}

// SendFrom is Send for a harness that acts for several nodes in one step. It is not for goroutines.
func (n *Net[M]) SendFrom(link Link, from, to model.NodeID, m *M) {
	n.slots[n.free].Msg = *m
	n.send(link, from, to)
}

// AddLink makes one more link, for a harness that cannot number them beforehand.
func (n *Net[M]) AddLink() Link {
	n.last = append(n.last, 0)
	return Link(len(n.last) - 1)
}

// Pass is Send for a message that the node will neither change nor send again. If that is the
// message in hand, as with an agent, it is not copied.
func (n *Net[M]) Pass(link Link, to model.NodeID, m *M) {
	if held := &n.slots[n.hand]; m == &held.Msg {
		held.after, n.free, n.hand = n.free, n.hand, 0
	} else {
		n.slots[n.free].Msg = *m
	}
	n.send(link, n.at, to)
}

// Post gives node to an input from the environment, which arrives when the schedule decides.
// Inputs on one link keep their order.
func (n *Net[M]) Post(link Link, to model.NodeID, m *M) {
	if n.posts++; n.threads != nil {
		n.dispatch(&Envelope[M]{Header{Link: link, From: model.Environment, To: to}, *m})
	} else {
		n.SendFrom(link, model.Environment, to, m)
	}
}

// send sends the message in the first free slot.
func (n *Net[M]) send(link Link, from, to model.NodeID) {
	s := n.free
	e := &n.slots[s]
	n.stamp++
	e.Header, n.free, e.after = Header{link, from, to, n.stamp}, e.after, 0
	if !n.plain {
		n.sendSlowly(s)
	} else if n.join(link, s) {
		end := len(n.ready)
		n.ready = n.ready[:end+1]
		n.ready[end] = s
	}
	if n.free == 0 {
		n.grow()
	}
}

// grow adds a free slot, and sees to it that ready has room for every slot.
func (n *Net[M]) grow() {
	s := len(n.slots)
	if s == cap(n.slots) {
		room := s + s/2 + 8
		n.slots = append(model.Reuse([]slot[M](nil), room)[:0], n.slots...)
		n.ready = append(make([]int32, 0, room), n.ready...)
	}
	n.slots, n.free = n.slots[:s+1], int32(s)
	n.slots[s].after = 0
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
