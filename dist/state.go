package dist

import (
	"example.com/turnstile/dist/explore"
	"example.com/turnstile/dist/network"
	"example.com/turnstile/model"
	"example.com/turnstile/model/state"
)

// Bench is a System whose nodes the explorer runs one at a time.
type Bench struct{ system System }

// Reset builds the tree of a valid scenario. The environment is no node, so what a node tells it goes
// to the journal. It only counts down, so notices commute.
func (b *Bench) Reset(scenario *model.Scenario, reading model.Reading, j *explore.Journal, observe func(model.Event)) {
	s := &b.system
	s.Reset(scenario, Options{Network: network.Options{Schedule: network.OnBench}, Reading: reading, Observe: observe})
	s.common.notify = func(n notice) { explore.Defer(j, n, explore.Footprint{}, s.hear) }
}

// Hand gives p to its node, and returns what it adds to the messages of waves and handshakes.
func (b *Bench) Hand(p network.Packet) model.Messages {
	s := &b.system
	before := s.Messages()
	s.net.Hand(p)
	s.nodes[p.To].tidy()
	after := s.Messages()
	return model.Messages{Wave: after.Wave - before.Wave, Handshake: after.Handshake - before.Handshake}
}

// Take removes all that has been sent or posted, and appends it to list.
func (b *Bench) Take(list []network.Packet) []network.Packet { return b.system.net.Take(list) }

// Node adds the whiteboard of v to an image.
func (b *Bench) Node(v model.NodeID, im *state.Image) {
	n := &b.system.nodes[v]
	n.tidy()
	state.Add(im, n, "common", "out", "root", "index")
	if n.root != nil {
		state.Add(im, n.root)
	}
}

// Environment adds to an image what each request still waits for.
func (b *Bench) Environment(im *state.Image) {
	state.Add(im, &b.system.environment.requests)
}

// tidy makes equal queues look alike, and drops the index of the children, which is made again on demand.
func (n *node) tidy() {
	var q queue
	for !n.queue.empty() {
		q.push(n.queue.pop())
	}
	n.queue, n.children.index = q, nil
}
