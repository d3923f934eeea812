package yoyo

import (
	"cmp"
	"slices"

	"example.com/turnstile/dist/ports"
	"example.com/turnstile/model"
)

// wake begins the set-up: neighbours exchange ids.
func (n *node) wake() {
	*n.whiteboard = whiteboard{phase: greeting, awaited: int32(n.end - n.first), parent: ports.None}
	for p := n.first; p < n.end; p++ {
		n.send(p, model.Hello, n.id)
	}
}

// onHello points the link from the smaller id to the larger.
func (n *node) onHello(m arrival) {
	n.links[m.port].direction = out
	if m.id < n.id {
		n.links[m.port].direction = in
	}
	n.awaited--
}

// proceed goes through every phase that has nothing left to wait for.
func (n *node) proceed() {
	for n.awaited == 0 && n.phase < retired {
		switch n.phase {
		case greeting:
			n.begin()
		case listening:
			n.passDown()
		case polling:
			n.vote()
		}
	}
}

// begin starts an iteration. A source with no link left is the leader.
func (n *node) begin() {
	n.phase, n.refused, n.least = listening, false, 0
	n.iteration++
	source, alone := true, true
	for p := n.first; p < n.end; p++ {
		l := &n.links[p]
		if l.direction == turned {
			l.direction = in
		}
		if l.direction == in && !l.full {
			n.awaited++
		}
		source = source && l.direction != in
		alone = alone && l.direction != in && l.direction != out
	}
	if alone {
		n.terminate(n.id)
		return
	}
	if source {
		n.tell(model.BeganAsSource, model.Way{Peer: model.None, Road: model.NoRoad})
	}
	if n.iteration == n.rules.Stop {
		n.phase, n.awaited = retired, 0
	}
}

func (n *node) onYo(m arrival) {
	l := &n.links[m.port]
	switch {
	case n.phase == listening:
		n.awaited--
	case n.rules.Reading == model.Y2:
		return
	case l.asked || l.direction == unknown:
		n.note(model.OvertakingYo, m.port)
	default:
		n.note(model.EarlyYo, m.port)
	}
	l.full, l.value = true, m.id
}

// passDown is "Yo-": a source sends its id down, and any other node the least value it received.
func (n *node) passDown() {
	n.phase, n.least = polling, model.None
	for p := n.first; p < n.end; p++ {
		if l := n.links[p]; l.direction == in && (n.least == model.None || l.value < n.least) {
			n.least = l.value
		}
	}
	if n.least == model.None {
		n.least = n.id
	}
	for p := n.first; p < n.end; p++ {
		if l := &n.links[p]; l.direction == out {
			l.asked = true
			n.awaited++
			n.send(p, model.Yo, n.least)
		}
	}
}

func (n *node) onVote(m arrival) {
	l := &n.links[m.port]
	switch m.act {
	case model.VoteNo:
		l.direction, n.refused = turned, true
	case model.PruneYes:
		l.direction = pruned
	case model.PruneNo:
		// This NO also travels over the link that was kept. Counting it here would turn the node's
		// in-links round and give it no new one, which can make it a source.
		l.direction, n.refused = pruned, n.refused || n.rules.Reading == model.Y4
	case model.Retire:
		l.direction = child
	}
	l.asked = false
	n.awaited--
}

// vote is "-Yo": if every vote from below was YES, the in-links that brought the least value get YES.
// Any other gets NO and turns round. Pruning keeps one in-link per value, and retires a sink that
// is left with a single link.
func (n *node) vote() {
	senders, sink := n.senders(make([]ports.Port, 0, 16))
	prune := !n.rules.Unpruned
	retire := prune && sink && !n.refused && len(senders) > 0 && n.links[senders[len(senders)-1]].value == n.least
	previous := model.None
	for _, p := range senders {
		l := &n.links[p]
		yes, repeated := !n.refused && l.value == n.least, prune && l.value == previous
		previous, l.full, l.value = l.value, false, 0
		act := model.VoteYes
		switch {
		case repeated && yes:
			act, l.direction = model.PruneYes, pruned
		case repeated:
			act, l.direction = model.PruneNo, pruned
		case retire:
			act, l.direction, n.parent = model.Retire, pruned, p
		case !yes:
			act, l.direction = model.VoteNo, out
		}
		n.send(p, act, model.None)
	}
	if retire {
		n.phase, n.least = retired, 0
	} else {
		n.begin()
	}
}

// senders appends the in-links, by value, and tells whether the node has no other link left.
func (n *node) senders(senders []ports.Port) (_ []ports.Port, sink bool) {
	sink = true
	for p := n.first; p < n.end; p++ {
		switch n.links[p].direction {
		case in:
			senders = append(senders, p)
		case out, turned:
			sink = false
		}
	}
	links := n.links
	slices.SortFunc(senders, func(p, q ports.Port) int { return cmp.Or(cmp.Compare(links[p].value, links[q].value), int(p-q)) })
	return senders, sink
}

// terminate spreads the result. The links over which nodes retired form a tree under the leader.
func (n *node) terminate(leader model.NodeID) {
	n.phase = done
	n.tell(model.LearnedLeader, model.Way{Peer: leader, Road: n.table.Road(n.parent)})
	for p := n.first; p < n.end; p++ {
		if n.links[p].direction == child {
			n.send(p, model.Termination, leader)
		}
	}
}
