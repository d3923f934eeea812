package dist

import (
	"example.com/turnstile/dist/network"
	"example.com/turnstile/model"
)

// Each node names four links. It needs two up: while it changes parents, the old one still drains.
// One down is enough, as a new parent says nothing until the old one has had the last word.
const (
	upLinks = iota // and the next
	_
	downLink
	requestLink
	linksPerNode
)

func link(v model.NodeID, which uint8) network.Link {
	return network.Link(v)*linksPerNode + network.Link(which)
}

func (n *node) up() network.Link { return link(n.id, upLinks+n.uplink) }

func (n *node) toParent(m *Message) { n.out.Send(n.up(), n.parent, *m) }

func (n *node) toChild(child model.NodeID, m *Message) { n.out.Send(link(child, downLink), child, *m) }

// sendUp is the taxi's Up.
func (n *node) sendUp(a *Message) {
	a.distance++
	n.out.Pass(n.up(), n.parent, a)
}

// sendDown is the taxi's Down. The lock remembers the way.
func (n *node) sendDown(a *Message) {
	a.distance--
	n.out.Pass(link(n.down, downLink), n.down, a)
}

// climb sends an agent up to lock the parent.
func (n *node) climb(a *Message) {
	a.kind, a.node = climb, n.id
	n.sendUp(a)
}
