package dist

import (
	"math/bits"

	"example.com/turnstile/model"
)

// alreadyGranted is the errand of a remover that, under reading D4, has taken its permit and
// still needs its parent's lock for the handshake.
const alreadyGranted = model.NoAccount + 1

// arrive is item 1: a request creates an agent.
func (n *node) arrive(m *Message) {
	n.request = model.Request{Op: m.op, At: n.id, Node: m.node, Child: m.child}
	n.emit(model.Arrived, m.request, 0)
	*m = Message{kind: climb, request: m.request, node: model.None}
	switch {
	case !n.exists:
		n.answer(m, model.Void)
		n.finish(m)
	case n.gate == rejecting && n.reading == model.D7 && !n.void():
		n.answer(m, model.Rejected)
		n.finish(m)
	default:
		n.enter(m)
	}
}

// inspect is what an agent does at each node once it holds the lock, and only then (erratum D7).
func (n *node) inspect(a *Message) {
	switch {
	case a.distance == 0 && n.void():
		n.answer(a, model.Void)
		n.ascend(a)
	case n.gate != open && a.account != alreadyGranted:
		n.turnBack(a)
	case a.distance == 0:
		n.serve(a)
	case a.account >= model.NoAccount:
		a.kind = descend
		n.descend(a)
	default:
		n.search(a)
	}
}

// void tells whether the request has lost its meaning.
func (n *node) void() bool {
	if n.request.Op == model.Remove {
		return n.LeavesOnly && len(n.children.list) > 0
	}
	return n.request.Op == model.AddInternal && !n.children.has(n.request.Child) && n.reading != model.D8
}

// turnBack is item 1b. It also sends an agent home from a changeover.
func (n *node) turnBack(a *Message) {
	n.operate(model.TurnedBack, a, 0, int64(a.distance))
	if a.kind = refuse; n.gate == closed {
		a.kind = postpone
	}
	n.descend(a)
}

// serve is item 2, at the origin. The agent comes back here after each thing that it has to fetch.
func (n *node) serve(a *Message) {
	permits, changes := &n.accounts[model.Permits], &n.accounts[model.Changes]
	counted := n.Counted(n.request.Op)
	switch {
	case n.request.Op == model.Remove && a.top == 0 && (permits.Static > 0 || permits.Has(0)) && n.reading != model.D4:
		// A removal changes the parent, so it locks the parent before it takes a permit (erratum D4).
		a.account = model.NoAccount
		n.climb(a)
	case counted && changes.Static == 0:
		a.account = model.Changes
		n.search(a)
	case permits.Static == 0:
		a.account = model.Permits
		n.search(a)
	default:
		if permits.Static--; counted {
			changes.Static--
		}
		n.answer(a, model.Granted)
		n.perform(a)
	}
}

// perform is items 2a and 2b. The agent keeps its locks until a handshake is over.
func (n *node) perform(a *Message) {
	switch op := n.request.Op; {
	case op == model.Remove && a.top == 0:
		a.account = alreadyGranted
		n.climb(a)
	case op == model.Remove:
		n.beginRemoval(a)
	case op.Creates():
		n.beginInsertion(a)
	case a.top == 0 && n.reading == model.D1:
		n.finish(a)
	default:
		n.ascend(a)
	}
}

// search is item 3: climb to a filler or to the root.
func (n *node) search(a *Message) {
	held := &n.accounts[a.account]
	if len(held.Mobile) == 0 && n.parent != model.None {
		n.climb(a)
		return
	}
	// The one level j whose window, 2^j psi < Distance <= 2^(j+1) psi, holds this node.
	j := bits.Len64(uint64(max(a.distance-1, 0)) / uint64(held.Psi) >> 1)
	a.bag = uint8(j)
	switch r := n.root; {
	case held.Has(j): // 3d
		held.Take(j)
		n.operate(model.Taken, a, a.bag, 0)
		n.carry(a)
	case r == nil:
		n.climb(a)
	case (r.m[a.account]-r.issued[a.account])>>j >= held.Phi: // 3e
		r.issued[a.account] += held.Phi << j
		n.operate(model.Issued, a, a.bag, held.Phi<<j)
		n.carry(a)
	default:
		n.operate(model.Overflowed, a, a.bag, 0)
		n.overflow(a)
	}
}

// carry is PROC of item 4. A level-k package splits at u_(k-1), 3 * 2^(k-2) psi above the origin.
func (n *node) carry(a *Message) {
	held := &n.accounts[a.account]
	if a.distance == 0 {
		held.Static += held.Phi
		n.count(model.Arrived, a)
		n.serve(a)
		return
	}
	if a.bag > 0 && 4*int64(a.distance) == 3*held.Psi<<a.bag {
		a.bag--
		held.Add(int(a.bag), 1)
		n.operate(model.Left, a, a.bag, 0)
	}
	a.kind = carry
	n.sendDown(a)
}

// descend takes an agent with no permit back to its origin.
func (n *node) descend(a *Message) {
	switch a.kind {
	case refuse:
		n.flag(rejecting) // the wave has been here already, unless links reorder
	case reserve:
		n.reserve(a)
	}
	switch {
	case a.distance > 0:
		n.sendDown(a)
	case a.account == alreadyGranted:
		n.perform(a)
	case a.kind == descend:
		n.serve(a)
	case a.kind == refuse:
		n.answer(a, model.Rejected)
		n.ascend(a)
	default:
		n.park(a)
		n.ascend(a)
	}
}

// ascend takes the agent back up to the topmost node that it locked (the end of item 4).
func (n *node) ascend(a *Message) {
	switch a.kind = ascend; {
	case n.reading == model.D5 && n.holder != a.request:
		n.toParent(a) // the agent never counted this node
	case a.distance < a.top:
		n.sendUp(a)
	default:
		n.unlockPath(a)
	}
}

// unlockPath walks down and unlocks. A remover's walk ends at the parent of its origin (erratum D9).
func (n *node) unlockPath(a *Message) {
	if a.distance > 0 && n.down != model.None {
		a.kind = unlock
		n.sendDown(a)
	} else if a.distance == 0 && n.changeover.parked != a.request {
		n.finish(a)
	}
	if n.holder == a.request {
		n.unlock()
	}
}

func (n *node) answer(a *Message, answer model.Answer) {
	n.observe(model.Event{What: model.What{Kind: model.Answered, Answer: answer}, Request: a.request, Node: n.id})
	if answer != model.Granted && n.request.Op.Creates() {
		n.notify(notice{settled, int32(n.request.Node)})
	}
}

// finish ends the agent's work at its origin, which may now take its next request.
func (n *node) finish(a *Message) {
	n.request = model.Request{}
	n.notify(notice{finished, a.request})
}
