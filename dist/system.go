package dist

import (
	"example.com/turnstile/dist/network"
	"example.com/turnstile/model"
)

// System is the nodes of one scenario on a network. The zero value is ready for Reset, and must
// not be copied after it.
type System struct {
	scenario    *model.Scenario
	net         network.Net[Message]
	nodes       []node
	common      common
	root        root
	rootID      model.NodeID
	environment environment
	received    [kinds]int64 // by kind
	metering    metering
	hear        func(notice)
}

// Options say how a System runs.
type Options struct {
	Network network.Options
	Reading model.Reading
	// Observe is told every event, one at a time.
	Observe func(model.Event)
	// Manual holds every request back until Submit.
	Manual bool
	// Application, if set, runs on top of the controller. No request arrives until it first resumes.
	Application Application
	// Meter, if set, is told the sizes of messages and whiteboards.
	Meter Meter
}

// Reset builds the initial tree of a valid scenario and posts the requests that may arrive first.
func (s *System) Reset(scenario *model.Scenario, o Options) {
	if s.hear == nil { // method values allocate, so make them once
		s.hear, s.environment.post = s.environment.hear, s.Submit
	}
	span := scenario.Span()
	s.scenario, s.rootID, s.received = scenario, scenario.Root(), [kinds]int64{}
	notify := s.hear
	if o.Manual {
		notify = func(notice) {}
	} else if o.Application != nil {
		notify = s.hearApplication
	}
	var nodes network.Receiver[Message] = s
	if o.Meter != nil || o.Network.Schedule.Scheduler == model.Goroutines {
		nodes = &s.metering
	}
	s.net.Reset(span*linksPerNode, nodes, o.Network)
	s.common = common{scenario.Parameters(), o.Reading, network.Guard(&s.net, o.Observe), network.Guard(&s.net, notify), o.Application}
	if s.build(span); nodes != s {
		s.metering.reset(o.Meter, s)
	}
	if o.Application != nil {
		s.net.Post(link(s.rootID, requestLink), s.rootID, &Message{kind: note})
	} else if !o.Manual {
		s.environment.reset(scenario, span)
	}
}

func (s *System) hearApplication(n notice) {
	if n.what == prepared {
		s.environment.reset(s.scenario, len(s.nodes))
	} else {
		s.environment.hear(n)
	}
}

func (s *System) build(span int) {
	s.nodes = model.Resize(s.nodes, span)
	first := s.common.First(len(s.scenario.Parents))
	blank := node{common: &s.common, parent: model.None, holder: nobody, down: model.None}
	blank.learn(first)
	for v := range s.nodes {
		n := &s.nodes[v]
		ring, list := n.queue.ring, n.children.list[:0]
		permits, changes := n.accounts[model.Permits].Mobile[:0], n.accounts[model.Changes].Mobile[:0]
		*n = blank
		n.id, n.queue.ring, n.children.list = model.NodeID(v), ring, list
		n.accounts[model.Permits].Mobile, n.accounts[model.Changes].Mobile = permits, changes
	}
	for v, p := range s.scenario.Parents {
		if s.nodes[v].exists, s.nodes[v].parent = true, p; p != model.None {
			s.nodes[p].children.add(model.NodeID(v))
		}
	}
	s.nodes[s.rootID].root = &s.root
	s.nodes[s.rootID].fund(first)
}

// Receive implements network.Receiver.
func (s *System) Receive(out *network.Net[Message], e *network.Envelope[Message]) {
	s.received[e.Msg.kind]++
	s.nodes[e.To].receive(out, e)
}

// Submit posts the request of the scenario that has this index.
func (s *System) Submit(request int32) {
	r := &s.scenario.Requests[request]
	s.net.Post(link(r.At, requestLink), r.At, &Message{kind: arrive, request: request, op: r.Op, node: r.Node, child: r.Child})
}

// Network is where the system's messages are.
func (s *System) Network() network.Network { return &s.net }

// Messages counts the messages delivered so far.
func (s *System) Messages() (m model.Messages) {
	for k := reject; k < create; k++ {
		m.Wave += s.received[k]
	}
	for k := create; k < note; k++ {
		m.Handshake += s.received[k]
	}
	m.Agent = s.net.Messages() - m.Wave - m.Handshake - s.Notes()
	return m
}

// Notes counts the application's messages, which Messages leaves out. The first note is an input.
func (s *System) Notes() int64 { return max(s.received[note]-1, 0) }

// Snapshot reads the data structure off the whiteboards.
func (s *System) Snapshot(into *model.Snapshot) {
	into.Reset(len(s.nodes), s.issued())
	for v := range s.nodes {
		n, place := &s.nodes[v], model.Place{Parent: model.Absent}
		if n.exists {
			place = model.Place{Parent: n.parent, Children: int32(len(n.children.list)), Rejecting: n.gate != open}
		}
		into.Append(place, &n.accounts[model.Permits].Packages)
	}
}

// StepLimit is far more steps than any correct run takes. A request, and each changeover that it
// causes, crosses each edge a few times.
func (s *System) StepLimit() int64 {
	const perEdge, mostHalvings = 32, 64
	return model.Product(perEdge, int64(len(s.nodes)), int64(len(s.scenario.Requests))+mostHalvings)
}
