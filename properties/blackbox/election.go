package blackbox

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/turnstile/dist/network"
	"example.com/turnstile/invariants"
	check "example.com/turnstile/invariants/election"
	"example.com/turnstile/model"
	"example.com/turnstile/properties/election"
	"example.com/turnstile/properties/trial"
)

// Election describes a leader election, for any graph, whose messages have type Msg. When the
// network is quiet, all the nodes of a component must have named the same one of them.
type Election[Msg any] struct {
	// Name appears in stories and saved files. The default is "my-election".
	Name string
	// New makes the node at a vertex.
	New func(*Vertex[Msg]) ElectionNode[Msg]
	// MinimumTree also requires the edges given to [Vertex.Choose] to be a minimum spanning forest.
	MinimumTree bool
	// Bound, if set, gives the most messages that an election on a graph may cost.
	Bound func(*model.Graph) int64
}

// ElectionNode is one node of an election. Its methods are called one at a time.
type ElectionNode[Msg any] interface {
	// Wake is called once: of the node's own accord, or just before its first message.
	Wake()
	// Receive brings a message from a neighbour.
	Receive(from model.NodeID, m Msg)
}

// Vertex is a node's place in the graph, and all that it can do.
type Vertex[Msg any] struct {
	ID model.NodeID
	// Neighbours is in order of Rank.
	Neighbours []Neighbour

	trial *electionTrial[Msg]
	id    model.NodeID // ID, where the node cannot change it
}

// Neighbour is the far end of an edge.
type Neighbour struct {
	ID     model.NodeID
	Weight float64
	// Rank orders all the edges of the graph by weight, with no ties. Both ends see the same one.
	Rank int
}

// Send sends m to a neighbour. Messages over one edge keep their order.
func (v *Vertex[Msg]) Send(to model.NodeID, m Msg) {
	v.trial.road(v.id, to)
	v.trial.send(v.id, to, 1, m)
}

// Elect names the leader. The decision is final.
func (v *Vertex[Msg]) Elect(leader model.NodeID) {
	if narrate := v.trial.narrate; narrate != nil {
		narrate(fmt.Sprintf("%d elects %d", v.id, leader))
	}
	v.trial.decisions.Learn(v.id, leader)
}

// Choose puts the edge to a neighbour in the spanning tree. Either end may do it, or both.
func (v *Vertex[Msg]) Choose(neighbour model.NodeID) {
	if narrate := v.trial.narrate; narrate != nil {
		narrate(fmt.Sprintf("%d chooses its edge to %d", v.id, neighbour))
	}
	v.trial.decisions.Choose(v.trial.road(v.id, neighbour))
}

// Protocol implements [Subject].
func (e Election[Msg]) Protocol() *trial.Protocol {
	if e.New == nil {
		panic("blackbox: Election.New is not set")
	}
	return &trial.Protocol{
		Name: cmp.Or(e.Name, "my-election"), Marks: slices.Clone(check.DecisionMarks), Outside: true,
		Generate: election.MegaMerger.Generate,
		Validate: func(run *model.Run) error { return cmp.Or(validateSchedule(run), election.MegaMerger.Validate(run)) },
		New:      func() trial.Trial { return &electionTrial[Msg]{Election: e} },
	}
}

type electionTrial[M any] struct {
	Election[M]
	post[M]
	sorted    []model.Edge
	roads     map[[2]model.NodeID]model.Road
	nodes     []ElectionNode[M]
	awake     []bool
	decisions check.Decisions
}

// Start implements trial.Trial.
func (t *electionTrial[M]) Start(run *model.Run, o trial.Options, v *invariants.Verdict) (network.Network, int64) {
	g := run.Graph
	roads := g.Roads(&t.sorted)
	t.nodes, t.awake, t.roads = t.nodes[:0], model.Reuse(t.awake, g.Nodes), make(map[[2]model.NodeID]model.Road, len(roads))
	t.open(run, g.Nodes, o, v, t.deliver)
	defer t.locatePanic()
	if t.Bound != nil {
		t.bound = max(t.Bound(g), 0)
	}
	t.decisions.Reset(g, roads, v)
	neighbours, asleep := make([][]Neighbour, g.Nodes), make([]bool, g.Nodes)
	for r, e := range roads {
		t.roads[[2]model.NodeID{e.A, e.B}] = model.Road(r)
		neighbours[e.A] = append(neighbours[e.A], Neighbour{e.B, e.Weight, r})
		neighbours[e.B] = append(neighbours[e.B], Neighbour{e.A, e.Weight, r})
	}
	for _, u := range run.Asleep {
		asleep[u] = true
	}
	for u := range model.NodeID(g.Nodes) {
		t.nodes = append(t.nodes, t.New(&Vertex[M]{ID: u, Neighbours: neighbours[u], trial: t, id: u}))
		if !asleep[u] {
			t.input(u, model.NoRequest)
		}
	}
	// Enough for each node to flood the graph 4 times.
	return &t.post, t.limit(model.Product(4, int64(g.Nodes)+16, int64(g.Nodes+2*len(roads))))
}

func (t *electionTrial[M]) deliver(from, to model.NodeID, l letter[M]) {
	if !t.awake[to] {
		if t.awake[to] = true; from != model.Environment {
			t.decisions.WokenByMessage()
		}
		if t.narrate != nil {
			t.narrate(fmt.Sprintf("%d wakes", to))
		}
		t.nodes[to].Wake()
	}
	if from != model.Environment {
		t.tellDelivery(from, to, l)
		t.nodes[to].Receive(from, l.body)
	}
}

func (t *electionTrial[M]) road(v, neighbour model.NodeID) model.Road {
	r, ok := t.roads[[2]model.NodeID{min(v, neighbour), max(v, neighbour)}]
	if !ok {
		panic(fmt.Sprintf("node %d has no neighbour %d", v, neighbour))
	}
	return r
}

// Finish implements trial.Trial.
func (t *electionTrial[M]) Finish() {
	if t.decisions.Finish(); t.MinimumTree {
		t.decisions.Minimum()
	}
	t.checkCost()
}
