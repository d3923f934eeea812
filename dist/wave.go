package dist

import "example.com/turnstile/model"

// When the root runs out for good, it sends the reject wave. When only an iteration is over, it
// sends a Close wave, which turns agents back in the same way. Each node echoes once its subtree is
// still, with the nodes and the unused permits there, and a Reopen wave starts the next iteration.
// The agent that ran into the limit gets its locks back with that wave, and so is served first,
// just as in the sequential controller.

// changeover is a node's part in that.
type changeover struct {
	w     int64 // the iteration's waste
	nodes int32 // and its initial size

	echoes, below int32 // the echoes received, and the nodes that they report
	unused        int64 // the permits that they report

	parked, parkedTop int32        // this node's own agent, if it was turned back
	first             int32        // the agent that ended the iteration, if its path runs through here
	firstDown         model.NodeID // the way to its origin
}

// overflow is the end of item 3e, at the root.
func (n *node) overflow(a *Message) {
	if a.account == model.Permits && n.Final(n.root.iteration) {
		a.kind = refuse
	} else {
		a.kind, n.root.exhausted = reserve, a.account
		n.flag(closed)
	}
	n.descend(a)
}

// flag is the reject procedure. It ignores locks, and a second wave does nothing.
func (n *node) flag(g gate) {
	if n.gate != open {
		return
	}
	n.gate = g
	e := model.Event{What: model.What{Kind: model.Flagged}, Request: nobody, Node: n.id}
	if g == rejecting {
		e.Answer = model.Rejected
	}
	n.observe(e)
	for _, child := range n.children.list {
		n.sendWave(child)
	}
	n.echoIfStill()
}

func (n *node) sendWave(child model.NodeID) {
	if n.gate == rejecting {
		n.toChild(child, &Message{kind: reject})
	} else {
		n.toChild(child, &Message{kind: closeUp})
	}
}

func (n *node) reserve(a *Message) { n.changeover.first, n.changeover.firstDown = a.request, n.down }

func (n *node) park(a *Message) {
	n.emit(model.Parked, a.request, 0)
	n.changeover.parked, n.changeover.parkedTop = a.request, a.top
}

func (n *node) collect(m *Message) {
	c := &n.changeover
	c.echoes, c.below, c.unused = c.echoes+1, c.below+m.nodes, c.unused+m.count
	n.echoIfStill()
}

// echoIfStill echoes once nothing can change here: a closed node grants nothing and lets no child
// go, so when it is unlocked its packages and its children are final.
func (n *node) echoIfStill() {
	c, permits := &n.changeover, &n.accounts[model.Permits]
	if n.gate != closed || n.holder != nobody || int(c.echoes) != len(n.children.list) {
		return
	}
	c.echoes = -1 // only once
	nodes, unused := c.below+1, c.unused+permits.Permits(permits.Phi)
	r := n.root
	if r == nil {
		n.toParent(&Message{kind: echo, nodes: nodes, count: unused})
		return
	}
	unused += r.iteration.M - r.issued[model.Permits] // erratum S6
	n.observe(model.Event{What: model.What{Kind: model.Changeover, Account: r.exhausted}, Request: c.first, Node: model.NodeID(nodes), Count: unused})
	n.fund(n.Next(r.iteration, r.exhausted, nodes, unused))
	if n.application != nil {
		n.application.Frozen(Site{n}, r.iteration) // it restarts when its own work is done
		return
	}
	n.restart()
}

// restart begins the Reopen wave, at the root.
func (n *node) restart() {
	n.reopen(&Message{kind: reopen, nodes: n.root.iteration.Nodes, count: n.root.iteration.W})
}

// fund gives the root the permits of an iteration.
func (n *node) fund(it model.Iteration) {
	*n.root = root{iteration: it}
	for id := range n.Accounts() {
		n.root.m[id] = n.Budget(id, it).M
	}
}

// learn cancels the node's packages and works out the constants of an iteration.
func (n *node) learn(it model.Iteration) {
	n.changeover = changeover{w: it.W, nodes: it.Nodes, parked: nobody, first: nobody}
	for id := range n.Accounts() {
		n.accounts[id].Clear()
		n.accounts[id].Constants = n.Budget(id, it).Constants
	}
}

func (n *node) reopen(m *Message) {
	c := n.changeover
	n.gate = open
	n.learn(model.Iteration{W: m.count, Nodes: m.nodes})
	if n.application != nil {
		n.application.Reopened(Site{n})
	}
	for _, child := range n.children.list {
		n.toChild(child, m)
	}
	if c.first != nobody {
		n.holder, n.down = c.first, c.firstDown
		n.emit(model.Locked, c.first, 0)
	}
	if c.parked != nobody {
		n.enter(&Message{kind: climb, request: c.parked, top: c.parkedTop, node: model.None})
	}
}
