package explore

import (
	"math/rand/v2"
	"slices"

	"example.com/turnstile/dist/network"
	"example.com/turnstile/model"
	"example.com/turnstile/model/state"
)

// A global state is a combination of few local ones. So each state of a node and each packet is
// kept once, under a random key, and each delivery of a packet in a state is run once.

type node struct {
	now    *local
	image  state.Image
	locals map[string]*local
}

// local is one state of one node.
type local struct {
	key   uint64
	saved []byte
	steps []known
}

type known struct {
	packet *packet
	step   *step
}

type packet struct {
	network.Packet
	key  uint64
	lane *lane
	node *node // that receives it
}

// step is the delivery of one packet in one local state.
type step struct {
	packet *packet
	node   *node
	after  *local
	sends  []*packet
	lanes  Footprint // those that it sends on
	Journal
}

// independent tells whether two enabled steps commute. Taking the head of a lane commutes with
// adding to its tail, so only two senders can clash there.
func (a *step) independent(b *step) bool { return a.touches&b.touches|a.lanes&b.lanes == 0 }

// catalogue has the local states, packets and steps met so far.
type catalogue struct {
	system  System
	journal *Journal
	reorder bool
	keys    rand.PCG

	nodes   []*node
	packets map[network.Packet]*packet
	lanes   map[network.Link]*lane
	taken   []network.Packet
	scratch []byte
}

func (c *catalogue) reset(system System, journal *Journal, reorder bool) {
	if c.packets == nil {
		c.packets, c.lanes = map[network.Packet]*packet{}, map[network.Link]*lane{}
	}
	c.system, c.journal, c.reorder = system, journal, reorder
	c.keys.Seed(rand.Uint64(), rand.Uint64())
	clear(c.packets)
	clear(c.lanes)
	for _, n := range c.nodes {
		n.now = nil
	}
}

// node finds node v, which is in its initial state when it is first asked for.
func (c *catalogue) node(v model.NodeID) *node {
	for int(v) >= len(c.nodes) {
		c.nodes = append(c.nodes, &node{locals: map[string]*local{}})
	}
	n := c.nodes[v]
	if n.now == nil {
		clear(n.locals)
		n.image.Reset()
		c.system.Node(v, &n.image)
		n.now = c.local(n)
	}
	return n
}

// local names the state that the protocol has for n at this moment.
func (c *catalogue) local(n *node) *local {
	c.scratch = n.image.Save(c.scratch[:0])
	l := n.locals[string(c.scratch)]
	if l == nil {
		l = &local{key: c.keys.Uint64(), saved: slices.Clone(c.scratch)}
		n.locals[string(c.scratch)] = l
	}
	return l
}

// take appends what has been sent or posted since the last call.
func (c *catalogue) take(list []*packet) []*packet {
	c.taken = c.system.Take(c.taken[:0])
	for _, sent := range c.taken {
		p := c.packets[sent]
		if p == nil {
			// Where links reorder, only copies of one packet wait in line.
			if p = (&packet{sent, c.keys.Uint64(), c.lanes[sent.Link], c.node(sent.To)}); p.lane == nil {
				if p.lane = new(lane); !c.reorder {
					c.lanes[sent.Link] = p.lane
				}
			}
			c.packets[sent] = p
		}
		list = append(list, p)
	}
	return list
}

// run has the protocol deliver p to its node, in its present state.
func (c *catalogue) run(p *packet) *step {
	n := p.node
	*c.journal = Journal{entries: c.journal.entries[:0], touches: Part(p.To)}
	n.image.Restore(n.now.saved)
	c.system.Hand(p.Packet)
	s := &step{packet: p, node: n, after: c.local(n), sends: c.take(nil), Journal: *c.journal}
	s.entries = slices.Clone(s.entries)
	for _, sent := range s.sends {
		s.lanes |= Part(sent.Link)
	}
	n.now.steps = append(n.now.steps, known{p, s})
	return s
}
