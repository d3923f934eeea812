package dist

import "example.com/turnstile/model"

// The paper assumes that the tree changes in a "safe manner" and leaves the means open. These are
// the means. They need FIFO links: a child's Bye comes behind any agent that it sent before.
//
// Inserting x under v, above w if any:  v -Create-> x -Created-> v -NewParent-> w -Bye-> v.
// Removing u from under p:  u -NewParent-> each child -Bye-> u -Adopt-> p; then u sends p its
// queue, its packages and, last, the agent.

// handshake is a change under way at the origin of its request, whose agent waits there.
type handshake struct {
	byes int32 // children that have yet to say Bye
	top  int32 // the agent's
}

func (n *node) beginInsertion(a *Message) {
	n.handshake = handshake{top: a.top}
	child := model.None
	if n.request.Op == model.AddInternal {
		child = n.request.Child
		n.children.remove(child)
	}
	if n.application != nil {
		n.application.Inserting(Site{n}, n.request.Node, child)
	}
	n.toChild(n.request.Node, &Message{kind: create, child: child, nodes: n.changeover.nodes, count: n.changeover.w})
}

func (n *node) beginRemoval(a *Message) {
	n.exists = false
	n.emit(model.Leaving, a.request, 0)
	n.handshake = handshake{byes: int32(len(n.children.list)), top: a.top}
	for _, child := range n.children.list {
		n.toChild(child, &Message{kind: newParent, node: n.parent})
	}
	if n.handshake.byes == 0 {
		n.endRemoval()
	}
}

func (n *node) shake(from model.NodeID, m *Message) {
	switch m.kind {
	case create:
		n.exists, n.parent = true, from
		n.learn(model.Iteration{W: m.count, Nodes: m.nodes})
		if m.child != model.None {
			n.children.add(m.child)
		}
		n.toParent(&Message{kind: created})
		n.notify(notice{settled, int32(n.id)})
	case created:
		if n.request.Op == model.AddInternal {
			n.toChild(n.request.Child, &Message{kind: newParent, node: from})
		} else {
			n.endInsertion()
		}
	case newParent:
		n.toParent(&Message{kind: bye})
		n.parent, n.uplink = m.node, 1-n.uplink
	case bye:
		n.part(from)
	case adopt:
		n.adopt(m.node)
	case handOver:
		n.accounts[m.account].Add(int(m.bag), int32(m.count))
	case handOverStatic:
		n.accounts[m.account].Static += m.count
	case depart:
		n.children.remove(from)
		if n.reading != model.D9 {
			n.down = model.None
		}
		n.ascend(m)
	}
}

// part follows a child's Bye: nothing more will come from it.
func (n *node) part(child model.NodeID) {
	if n.request.Op == model.Remove {
		n.toParent(&Message{kind: adopt, node: child})
		if n.handshake.byes--; n.handshake.byes == 0 {
			n.endRemoval()
		}
		return
	}
	// A climber must enter the current parent of the last node that it locked (erratum D5).
	if n.reading != model.D5 {
		if w, ok := n.queue.extract(child); ok {
			n.toChild(n.request.Node, new(n.redirect(w)))
		}
	}
	n.endInsertion()
}

func (n *node) redirect(w waiter) Message {
	n.emit(model.Redirected, w.request, 0)
	return w.agent()
}

// adopt passes on a wave that the child would otherwise miss (erratum D6).
func (n *node) adopt(child model.NodeID) {
	n.children.add(child)
	n.emit(model.Adopted, nobody, int64(child))
	if n.gate != open && n.reading != model.D6 {
		n.sendWave(child)
	}
}

func (n *node) endInsertion() {
	n.adopt(n.request.Node)
	a := n.resume(ascend)
	n.ascend(&a)
}

func (n *node) endRemoval() {
	for !n.queue.empty() {
		n.toParent(new(n.redirect(n.queue.pop())))
	}
	for id := range n.Accounts() {
		held := &n.accounts[id]
		n.handOver(handOverStatic, model.HandedStatic, id, 0, held.Static)
		for level, count := range held.Mobile {
			n.handOver(handOver, model.Handed, id, uint8(level), int64(count))
		}
		held.Clear()
	}
	if n.application != nil {
		n.application.Leaving(Site{n})
	}
	a := n.resume(depart)
	n.sendUp(&a)
	n.children = children{list: n.children.list[:0]}
	n.finish(&a)
	n.unlock()
}

func (n *node) handOver(k kind, op model.EventKind, id model.Account, level uint8, count int64) {
	if count > 0 {
		n.observe(model.Event{What: model.What{Kind: op, Account: id, Level: level}, Request: n.holder, Node: n.parent, Count: count})
		n.toParent(&Message{kind: k, account: id, bag: level, count: count})
	}
}

// resume wakes the agent that waited for the handshake.
func (n *node) resume(k kind) Message {
	a := Message{kind: k, request: n.holder, top: n.handshake.top}
	n.handshake = handshake{}
	return a
}
