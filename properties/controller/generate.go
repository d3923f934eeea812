package controller

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"sync"

	"example.com/turnstile/model"
	"example.com/turnstile/properties/trial"
)

// generator draws one scenario. On a random tree no package ever splits, so it aims instead: deep
// trees, requests at the edges of the filler windows and near each other, and M nearly spent.
// Each scenario has its own mix of operations (swarm testing).
type generator struct {
	*rand.Rand
	s     *model.Scenario
	tree  model.Tree     // as it would be if every request were granted in order
	alive []model.NodeID // may hold removed nodes, which pick drops
	next  model.NodeID
	last  model.NodeID // where the last request arrived
	hub   model.NodeID // where a spider's legs meet; 0 in any other tree
	psi   int
	never []model.Op
}

// few is the most requests of a tiny scenario, in which each race has a fair chance.
const few = 6

var generators = sync.Pool{New: func() any { return new(generator) }}

// Generate draws a scenario for one controller into run. Plain events stand in for the operations
// that never lists.
func Generate(run *model.Run, kind model.Controller, r *rand.Rand, size trial.Size, never ...model.Op) {
	if run.Scenario == nil {
		run.Scenario = new(model.Scenario)
	}
	s := run.Scenario
	*s = model.Scenario{Controller: kind, Parents: s.Parents[:0], Requests: s.Requests[:0]}
	g := generators.Get().(*generator)
	defer generators.Put(g)
	g.Rand, g.s, g.never, g.hub = r, s, never, 0
	nodes, requests := g.size(size)
	if size.Naive {
		g.naive(nodes, requests, run.Schedule.Reorder)
		return
	}
	if kind == model.Adaptive && size == (trial.Size{}) && never == nil && !run.Schedule.Reorder && g.IntN(sagaEvery) == 0 {
		Saga(s, r)
		return
	}
	if size == (trial.Size{}) && aboutSizes(run.Reading) {
		g.crowd(1 + g.IntN(200))
		return
	}
	// The paper's psi is at least 24 where it matters, and a package splits only beyond 2 psi.
	if paper := g.IntN(4) == 0 || nodes > 100 && g.IntN(2) == 0; !paper {
		s.Psi, s.Phi = []int64{2, 2, 2, 2, 2, 4, 4, 6}[g.IntN(8)], []int64{1, 1, 1, 1, 2, 2, 3, 4, 9}[g.IntN(9)]
	}
	g.growTree(nodes)
	g.fill(requests, g.mix(run.Schedule.Reorder))
	g.budget()
}

// Workload draws the requests and the parameters of a scenario for s's tree and controller, with
// s's psi and phi.
func Workload(s *model.Scenario, r *rand.Rand, requests int) {
	g := &generator{Rand: r, s: s}
	g.fill(requests, g.mix(false))
	g.budget()
}

func (g *generator) size(size trial.Size) (nodes, requests int) {
	switch roll := g.IntN(256); {
	case roll == 0:
		nodes, requests = 650+g.IntN(150), 1+g.IntN(40)
	case roll < 8:
		nodes, requests = 50+g.IntN(150), 1+g.IntN(100)
	case roll < 64:
		nodes, requests = 2+g.IntN(3), 3+g.IntN(few-2)
	case roll < 112:
		nodes, requests = 1+g.IntN(8), 1+g.IntN(16)
	default:
		nodes, requests = 6+g.IntN(45), 4+g.IntN(70)
	}
	return cmp.Or(size.Nodes, nodes), cmp.Or(size.Requests, requests)
}

// growTree makes a path, or a spine with branches, or now and then a bushy tree, a broom or a spider.
func (g *generator) growTree(nodes int) {
	s, shape := g.s, g.IntN(16)
	handle, leg := 1+g.IntN(nodes), 1
	if shape > 13 && s.Psi == 2 && nodes >= spiderHandle+2*spiderLeg && g.IntN(2) == 0 {
		handle, leg = spiderHandle+g.IntN(min(4, nodes-spiderHandle-2*spiderLeg+1)), spiderLeg
		g.hub = model.NodeID(handle - 1)
	}
	s.Parents = append(s.Parents, model.None)
	for v := 1; v < nodes; v++ {
		parent := v - 1
		switch {
		case shape < 6:
		case shape < 10 && g.IntN(8) == 0:
			parent = max(v-2-g.IntN(3), 0)
		case shape >= 10 && shape < 13 && g.IntN(12) == 0, shape == 13:
			parent = g.IntN(v)
		case shape > 13 && v >= handle && (v-handle)%leg == 0:
			parent = handle - 1
		}
		s.Parents = append(s.Parents, model.NodeID(parent))
	}
}

// mix is a bag of operations to draw from.
type mix [16]model.Op

func (g *generator) mix(reorder bool) (m mix) {
	ops := [...]model.Op{model.OpEvent, model.AddLeaf, model.AddInternal, model.Remove}
	favourites := [3]model.Op{ops[g.IntN(4)], ops[g.IntN(4)], ops[g.IntN(4)]}
	all := g.IntN(2) == 0
	for i := range m {
		switch m[i] = favourites[i%3]; {
		case all && i < 8:
			m[i] = ops[i%4]
		case all && i == 8:
			m[i] = model.AddEdge
		case i > 12:
			m[i] = model.OpEvent
		}
		m[i] = allowed(m[i], reorder)
	}
	return m
}

// allowed leaves out the operations that need a handshake if links reorder, as handshakes need FIFO.
func allowed(op model.Op, reorder bool) model.Op {
	if reorder && (op == model.AddInternal || op == model.Remove) {
		return model.OpEvent
	}
	return op
}

func (g *generator) fill(requests int, m mix) {
	s := g.s
	g.begin(requests)
	g.psi = int(cmp.Or(s.Psi, 4*model.Lambda(int64(len(s.Parents)))))
	near, duels := g.IntN(4), (g.IntN(3) == 0 || requests <= few && g.IntN(2) == 0) && slices.Contains(m[:], model.Remove)
	removals := slices.Contains(m[:], model.Remove)
	if g.hub != 0 && removals {
		g.pileUp(requests)
	}
	landslides := removals && g.IntN(4) == 0
	for len(s.Requests) < requests {
		if landslides && g.IntN(8) == 0 {
			g.landslide(requests)
			continue
		}
		v := g.pick()
		if roll := g.IntN(4); roll < near {
			v = g.nearLast()
		} else if roll == 3 {
			v = max(v, g.pick()) // later nodes tend to be deeper
		}
		if duels && requests-len(s.Requests) >= 3 && g.IntN(3) == 0 {
			// A removal with a permit at hand, and a rival for the same edge.
			g.request(model.OpEvent, v)
			g.request(model.Remove, v)
			g.request(model.AddInternal*model.Op(g.IntN(2)), v)
		} else {
			g.request(m[g.IntN(len(m))], v)
		}
	}
}

func (g *generator) begin(requests int) {
	g.next = model.NodeID(len(g.s.Parents))
	g.tree.Reset(g.s, len(g.s.Parents)+requests)
	g.alive = g.alive[:0]
	for v := range g.next {
		g.alive = append(g.alive, v)
	}
	g.last = g.next - 1
}

func (g *generator) pick() model.NodeID {
	for {
		i, last := g.IntN(len(g.alive)), len(g.alive)-1
		if v := g.alive[i]; g.tree.Exists(v) {
			return v
		}
		g.alive[i], g.alive = g.alive[last], g.alive[:last]
	}
}

// nearLast picks the last request's node, or a near ancestor, or one about where its package split:
// on a host, inside a domain, or at the edge of a window.
func (g *generator) nearLast() model.NodeID {
	hops := g.IntN(3)
	if g.IntN(2) == 0 {
		hops += (2+g.IntN(2))*g.psi<<g.IntN(3)/2 - 1
	}
	v := g.last
	for ; hops > 0 && g.tree.Parent(v) != model.None; hops-- {
		v = g.tree.Parent(v)
	}
	if !g.tree.Exists(v) && g.IntN(8) != 0 { // a few requests are void from the start
		v = g.tree.Parent(v)
	}
	return v
}

// request appends op at v, or for an insertion just above v.
func (g *generator) request(op model.Op, v model.NodeID) {
	r, parent := model.Request{Op: op, At: v}, g.tree.Parent(v)
	switch {
	case parent == model.None && (op == model.Remove || op == model.AddInternal):
		r.Op = model.OpEvent
	case op == model.AddInternal:
		r.At, r.Child = parent, v
	case op == model.AddEdge:
		r.Op, r.To = model.AddEdge+model.Op(g.IntN(2)), g.pick()
	}
	if slices.Contains(g.never, r.Op) {
		r = model.Request{At: v}
	}
	if r.Op.Creates() {
		r.Node, g.next = g.next, g.next+1
	}
	if r.Op.ChangesTree() && !g.tree.Void(r) {
		if g.tree.Apply(r); r.Op.Creates() {
			g.alive = append(g.alive, r.Node)
		}
	}
	g.s.Requests, g.last = append(g.s.Requests, r), v
}

// budget sets U, W and M. In about half of the scenarios the permits run out on the way.
func (g *generator) budget() {
	s := g.s
	u, requests := int64(g.next), int64(len(g.s.Requests))
	if s.Controller != model.Adaptive {
		s.U = u
	}
	// The paper's psi is least from W = U on, and its phi is W/2U. With a small W every request walks
	// to the root, which on a huge tree takes minutes and splits nothing.
	if s.Psi == 0 && (g.IntN(4) != 0 || u > 10_000) {
		s.W = u * (1 + g.Int64N(6))
	} else if s.Controller == model.Basic && g.IntN(4) != 0 || g.IntN(3) != 0 {
		s.W = 1 + g.Int64N(requests/4+2)
	}
	phi := cmp.Or(s.Phi, max(s.W/u/2, 1))
	s.M = g.Int64N(phi*(2*requests+u/2) + 2)
	if requests <= few && g.IntN(2) == 0 { // so that the first races meet the reject wave
		s.M = g.Int64N(3*phi + 1)
	}
	if s.Controller != model.Basic && s.W < u && g.IntN(2) == 0 { // so that the last iteration is reached
		s.M = g.Int64N(requests + 1)
	}
}

// naive draws what one would without thought: a random recursive tree, uniform requests, and the
// paper's constants.
func (g *generator) naive(nodes, requests int, reorder bool) {
	s := g.s
	s.Parents = append(s.Parents, model.None)
	for v := 1; v < nodes; v++ {
		s.Parents = append(s.Parents, model.NodeID(g.IntN(v)))
	}
	g.begin(requests)
	for range requests {
		g.request(allowed(model.Op(g.IntN(int(model.RemoveEdge))), reorder), g.pick())
	}
	s.M = g.Int64N(2*int64(requests) + 1)
	if s.W = g.Int64N(s.M + 1); s.Controller != model.Adaptive {
		s.U = int64(g.next)
	}
}
