package network

import (
	"fmt"
	"slices"

	"example.com/turnstile/model"
)

// Packet is a message of any protocol on its link. Equal packets are interchangeable.
type Packet struct {
	Link     Link
	From, To model.NodeID
	Msg      fmt.Stringer
}

// Bench is a Net whose messages the explorer carries itself. The Net must have been reset with
// OnBench for its schedule.
type Bench interface {
	// Hand gives p to its node.
	Hand(p Packet)
	// Take removes all that has been sent or posted, and appends it to list in the order of sending.
	Take(list []Packet) []Packet
}

// OnBench is the schedule under which no link holds a message back.
var OnBench = model.Schedule{Reorder: true}

// Hand implements Bench.
func (n *Net[M]) Hand(p Packet) {
	m := p.Msg.(M)
	n.SendFrom(p.Link, p.From, p.To, &m)
	n.Deliver(len(n.ready) - 1)
}

// Take implements Bench.
func (n *Net[M]) Take(list []Packet) []Packet {
	if n.vacancy != 0 { // a step has panicked before it sent anything
		n.ready, n.vacancy = slices.Delete(n.ready, n.vacancy-1, n.vacancy), 0
	}
	for _, s := range n.ready {
		e := &n.slots[s]
		list = append(list, Packet{e.Link, e.From, e.To, e.Msg})
		n.slots[s].after, n.free = n.free, s
	}
	n.ready = n.ready[:0]
	return list
}

// Find is the index of a Ready message that equals p, or -1.
func (n *Net[M]) Find(p Packet) int {
	for i, s := range n.ready {
		if e := &n.slots[s]; e.Link == p.Link && e.From == p.From && e.To == p.To && fmt.Stringer(e.Msg) == p.Msg {
			return i
		}
	}
	return -1
}
