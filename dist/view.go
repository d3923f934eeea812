package dist

import "example.com/turnstile/model"

// Whiteboard is what one node holds, for an onlooker. Its packages are valid until the next step.
type Whiteboard struct {
	Exists, Rejecting, Closed bool
	Parent                    model.NodeID
	// Holder has the lock, and Parked waits for the next iteration. Either may be model.NoRequest.
	Holder, Parked int32
	// Queue has the agents that wait for the lock, the first in front.
	Queue            []int32
	Permits, Changes model.Packages
	// Issued is the root's.
	Issued int64
}

// Whiteboard reads the whiteboard of v.
func (s *System) Whiteboard(v model.NodeID) Whiteboard {
	n := &s.nodes[v]
	w := Whiteboard{Exists: n.exists, Rejecting: n.gate == rejecting, Closed: n.gate == closed, Parent: n.parent,
		Holder: n.holder, Parked: n.changeover.parked,
		Permits: n.accounts[model.Permits].Packages, Changes: n.accounts[model.Changes].Packages}
	for i := n.queue.head; i != n.queue.tail; i++ {
		w.Queue = append(w.Queue, n.queue.at(i).request)
	}
	if n.root != nil {
		w.Issued = s.issued()
	}
	return w
}

// Agent is the request that m is the agent or the arrival of, or model.NoRequest.
func (m Message) Agent() int32 {
	if m.kind < reject || m.kind == arrive {
		return m.request
	}
	return nobody
}

// Bag is the level of the package that an agent carries, if it has one.
func (m Message) Bag() (level int, full bool) { return int(m.bag), m.kind == carry }

// Rejects tells whether m belongs to the reject wave.
func (m Message) Rejects() bool { return m.kind == reject }

// issued counts the permits issued in this iteration and those granted in earlier ones.
func (s *System) issued() int64 {
	return s.common.M - s.root.iteration.M + s.root.issued[model.Permits]
}
