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
	tried []*step
	steps []*step // those listed

	// In the future: the steps that end here, and the latest version that does.
	reached int
	version *step
}

// find is the delivery of p in this state, if that has been run.
func (l *local) find(p *packet) *step {
	for _, t := range l.tried {
		if t.packet == p {
			return t
		}
	}
	return nil
}

type packet struct {
	network.Packet
	key     uint64
	lane    *lane
	node    *node // that receives it
	steps   []*step
	posted  bool // by the environment, during the run
	offered bool // in the future
}

// step is the delivery of one packet in one local state.
type step struct {
	packet        *packet
	before, after *local // after is nil if the protocol panicked
	sends         []*packet
	entries       []entry
	reach

	listed   bool
	place    int       // in before.steps
	diamonds []diamond // beside after.steps

	// In the future.
	taken, isVersion bool
	sibling          *step // the version before it with the same after
}

// reach is what some steps touch outside their own nodes.
type reach struct {
	Footprint
	lanes Parts // that they send on
}

// clashes is false if steps of different nodes commute. Taking the head of a lane commutes with
// adding to its tail, so only two senders can clash there.
func (a *reach) clashes(b *reach) bool {
	return a.Footprint.Clashes(b.Footprint) || a.lanes&b.lanes != 0
}

func (a *reach) add(b *reach) {
	a.Footprint.add(b.Footprint)
	a.lanes |= b.lanes
}

// catalogue has the local states, packets and steps met so far.
type catalogue struct {
	system  System
	journal *Journal
	reorder bool
	keys    rand.PCG

	nodes   []*node
	packets map[network.Packet]*packet
	lanes   map[network.Link]*lane
	posted  []*packet
	size    int // counts the steps and the posted packets
	taken   []network.Packet
	scratch []byte
}

func (c *catalogue) reset(system System, journal *Journal, reorder bool) {
	if c.packets == nil {
		c.packets, c.lanes = map[network.Packet]*packet{}, map[network.Link]*lane{}
	}
	c.system, c.journal, c.reorder = system, journal, reorder
	c.posted = c.posted[:0]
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
			if p = (&packet{Packet: sent, key: c.keys.Uint64(), lane: c.lanes[sent.Link], node: c.node(sent.To)}); p.lane == nil {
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

// takePosts is take for what the environment has posted.
func (c *catalogue) takePosts(list []*packet) []*packet {
	all := c.take(list)
	for _, p := range all[len(list):] {
		if !p.posted {
			p.posted, c.posted = true, append(c.posted, p)
			c.size++
		}
	}
	return all
}

// step is the delivery of p in state l.
func (c *catalogue) step(l *local, p *packet) *step {
	if t := l.find(p); t != nil {
		return t
	}
	t := &step{packet: p, before: l}
	c.journal.entries = c.journal.entries[:0]
	p.node.image.Restore(l.saved)
	if c.hand(p) {
		t.after = c.local(p.node)
	}
	t.sends, t.entries = c.take(nil), slices.Clone(c.journal.entries)
	for _, e := range t.entries {
		t.Footprint.add(e.Footprint)
	}
	for _, sent := range t.sends {
		t.lanes |= Part(sent.Link)
	}
	l.tried = append(l.tried, t)
	return t
}

// list records that t may happen. A step that was only tried may be one that no run can take.
func (c *catalogue) list(t *step) *step {
	if !t.listed {
		t.listed, t.place = true, len(t.before.steps)
		t.before.steps, t.packet.steps = append(t.before.steps, t), append(t.packet.steps, t)
		c.size++
	}
	return t
}

// hand is false if the protocol panics. That is a failure only if the search takes the step.
func (c *catalogue) hand(p *packet) (ok bool) {
	defer func() { ok = recover() == nil }()
	c.system.Hand(p.Packet)
	return
}
