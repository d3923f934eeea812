package election

import (
	"cmp"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/graph"
	"gonum.org/v1/gonum/graph/graphs/gen"
	"gonum.org/v1/gonum/graph/simple"

	check "example.com/turnstile/invariants/election"
	"example.com/turnstile/model"
	"example.com/turnstile/properties/trial"
)

// sketch is a graph being drawn. It may have loops and parallel edges until tidy.
type sketch struct {
	*rand.Rand
	n      int
	edges  []model.Edge
	asleep []model.NodeID
}

// denseNodes is the size above which the families with up to n^2 edges are cut down.
const denseNodes = 64

var families = []func(*sketch){
	(*sketch).path, (*sketch).ring, (*sketch).star, (*sketch).grid, (*sketch).complete, (*sketch).tree,
	(*sketch).sparse, (*sketch).sparse, (*sketch).scattered, (*sketch).fromGonum, (*sketch).tournament, (*sketch).valleys,
	(*sketch).fibonacci, (*sketch).suburbs,
}

func generate(run *model.Run, r *rand.Rand, size trial.Size) {
	s := sketch{Rand: r, n: size.Nodes}
	if run.Graph == nil {
		run.Graph = new(model.Graph)
	}
	s.edges, s.asleep = run.Graph.Edges[:0], run.Asleep[:0]
	switch {
	case s.n > 0:
	case size.Naive:
		s.n = 1 + r.IntN(40)
	default: // races are densest in small graphs
		s.n = 1 + r.IntN([]int{4, 8, 8, 16, 16, 40}[r.IntN(6)])
	}
	if size.Naive {
		s.sparse()
	} else {
		families[r.IntN(len(families))](&s)
	}
	*run.Graph = model.Graph{Nodes: s.n, Edges: s.tidy()}
	if run.Asleep = s.asleep; !size.Naive && len(run.Asleep) == 0 && r.IntN(2) == 0 {
		lull(run, r)
	}
	// Both elections are meant to work without FIFO, so every campaign holds them to it.
	if !size.Naive && r.IntN(4) == 0 && run.Schedule.Scheduler != model.Goroutines {
		run.Schedule.Reorder = true
	}
}

// lull leaves some nodes asleep, and often all but one of each component.
func lull(run *model.Run, r *rand.Rand) {
	component, share := check.Components(run.Graph), min(1, 1.5*r.Float64())
	woken := make([]bool, len(component))
	for _, v := range r.Perm(len(component)) {
		if woken[component[v]] && r.Float64() < share {
			run.Asleep = append(run.Asleep, model.NodeID(v))
		}
		woken[component[v]] = true
	}
	slices.Sort(run.Asleep)
}

func (s *sketch) join(a, b int, weight float64) {
	s.edges = append(s.edges, model.Edge{A: model.NodeID(a), B: model.NodeID(b), Weight: weight})
}

// tidy makes the graph simple, with its edges in order of endpoints.
func (s *sketch) tidy() []model.Edge {
	for i, e := range s.edges {
		s.edges[i].A, s.edges[i].B = min(e.A, e.B), max(e.A, e.B)
	}
	edges := slices.DeleteFunc(s.edges, func(e model.Edge) bool { return e.A == e.B })
	slices.SortFunc(edges, func(x, y model.Edge) int {
		return cmp.Or(int(x.A-y.A), int(x.B-y.B), cmp.Compare(x.Weight, y.Weight))
	})
	return slices.CompactFunc(edges, func(x, y model.Edge) bool { return x.A == y.A && x.B == y.B })
}

// dress gives a shape its weights, and mostly shuffles its ids.
func (s *sketch) dress() {
	s.edges = s.tidy()
	style := s.IntN(8)
	for i := range s.edges {
		weight := i // rising along the shape, which makes long chains of absorptions
		switch {
		case style == 0:
			weight = 1
		case style == 1:
			weight = s.IntN(3) - 1
		case style > 2:
			weight = s.IntN(10 * len(s.edges))
		}
		s.edges[i].Weight = float64(weight)
	}
	if s.IntN(8) > 0 {
		s.rename(s.Perm(s.n))
	}
}

func (s *sketch) rename(ids []int) {
	for i, e := range s.edges {
		s.edges[i].A, s.edges[i].B = model.NodeID(ids[e.A]), model.NodeID(ids[e.B])
	}
}

// grow joins each node but the first to the one that above names.
func (s *sketch) grow(above func(v int) int) {
	for v := 1; v < s.n; v++ {
		s.join(above(v), v, 0)
	}
}

func (s *sketch) scatter(edges int, weight float64) {
	for range edges {
		s.join(s.IntN(s.n), s.IntN(s.n), weight)
	}
}

func previous(v int) int { return v - 1 }

func (s *sketch) path()      { s.grow(previous); s.dress() }
func (s *sketch) ring()      { s.join(0, s.n-1, 0); s.path() }
func (s *sketch) star()      { s.grow(func(int) int { return 0 }); s.dress() }
func (s *sketch) tree()      { s.grow(s.IntN); s.dress() }
func (s *sketch) sparse()    { s.scatter(s.IntN(3*s.n), 0); s.tree() }
func (s *sketch) scattered() { s.scatter(s.IntN(2*s.n), 0); s.dress() }

func (s *sketch) grid() {
	width := 1 + s.IntN(1+int(math.Sqrt(float64(s.n))))
	for v := range s.n {
		if v%width > 0 {
			s.join(v-1, v, 0)
		}
		if v >= width {
			s.join(v-width, v, 0)
		}
	}
	s.dress()
}

// complete is a clique, with a tail if there are more than denseNodes nodes.
func (s *sketch) complete() {
	for b := range min(s.n, denseNodes) {
		for a := range b {
			s.join(a, b, 0)
		}
	}
	s.path()
}

// fromGonum draws from gonum's families: Erdos-Renyi by probability and by size, small worlds,
// and preferential attachment.
func (s *sketch) fromGonum() {
	g, degree := simple.NewUndirectedGraph(), 1+s.IntN(3)
	var err error
	switch family := s.IntN(4); {
	case family == 0 || s.n <= 2*degree+1:
		err = gen.Gnp(g, s.n, min(0.9, 2*float64(degree)/float64(s.n)), s.Rand)
	case family == 1:
		err = gen.Gnm(g, s.n, degree*s.n, s.Rand)
	case family == 2:
		err = gen.SmallWorldsBB(g, s.n, degree, s.Float64()/2, s.Rand)
	default:
		err = gen.PreferentialAttachment(g, s.n, degree, s.Rand)
	}
	if err != nil {
		panic(err) // the parameters are in range by construction
	}
	for _, e := range graph.EdgesOf(g.Edges()) {
		s.join(int(e.From().ID()), int(e.To().ID()), 0)
	}
	s.dress() // which sorts what gonum gave in no fixed order
}

// tournament reaches the top level: blocks of 1, 2, 4, ... nodes pair off, so that every merger
// is friendly. Longer roads are scattered on top.
func (s *sketch) tournament() {
	for v := 1; v < s.n; v++ {
		block := v & -v
		s.join(v-1-s.IntN(block), v+s.IntN(min(block, s.n-v)), float64(bits.Len(uint(block))))
	}
	s.scatter(s.IntN(2*s.n), float64(bits.Len(uint(s.n))+1))
	s.rename(s.Perm(s.n))
}

// suburbs hangs sleeping paths on a tournament, by roads so long that nobody asks about them until the
// end. Each wakes from its far end inwards, so it may be absorbed between two searches, where the next
// broadcast can overtake the news (G6).
func (s *sketch) suburbs() {
	all, length := s.n, 1+s.IntN(6)
	s.n = min(all, 4<<s.IntN(2))
	s.tournament()
	for v := s.n; v < all; v++ {
		if (v-s.n)%length == 0 {
			s.join(s.IntN(s.n), v, float64(v))
		} else {
			s.join(v-1, v, float64(v))
			s.asleep = append(s.asleep, model.NodeID(v-1))
		}
	}
	s.n = all
}

// valleys makes Yo-Yo take long: a path whose ids are in bit-reversed order loses only every
// other source in an iteration.
func (s *sketch) valleys() {
	order := make([]int, s.n)
	for v := range order {
		order[v] = v
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(bits.Reverse(uint(a)), bits.Reverse(uint(b))) })
	ids := make([]int, s.n)
	for id, v := range order {
		ids[v] = id
	}
	s.grow(previous)
	s.scatter(s.IntN(3), 1)
	s.rename(ids)
}

// fibonacci makes Yo-Yo take as long as it can. It works back from the last iteration: each source
// that wins the next one gets a new, larger source, which it and the sources it beats there all
// beat first. Rivals meet at a sink, and the nodes left over hang anywhere.
func (s *sketch) fibonacci() {
	type rivals struct{ winner, loser int }
	var meetings []rivals
	sources := 1
	for winners := 1; 2*(sources+winners)-1 <= s.n; winners, sources = sources, sources+winners {
		for i, m := range meetings {
			meetings[i] = rivals{m.loser, sources + m.winner}
		}
		for a := range winners {
			meetings = append(meetings, rivals{a, sources + a})
		}
	}
	for i, m := range meetings {
		s.join(m.winner, sources+i, float64(s.IntN(s.n)))
		s.join(m.loser, sources+i, float64(s.IntN(s.n)))
	}
	for v := sources + len(meetings); v < s.n; v++ {
		s.join(s.IntN(v), v, float64(s.IntN(s.n)))
	}
}

// Sparse is the benchmarks' graph: connected, with exactly four edges per node. It is a random
// recursive tree and uniform extra edges, under shuffled ids, and edge i weighs i + 1. It needs at
// least 9 nodes.
func Sparse(nodes int, seed uint64) *model.Graph {
	if nodes < 9 {
		panic("election: four edges per node need at least 9 nodes")
	}
	s := sketch{Rand: rand.New(rand.NewPCG(seed, 4)), n: nodes, edges: make([]model.Edge, 0, 4*nodes)}
	for s.grow(s.IntN); len(s.edges) < 4*nodes; s.edges = s.tidy() {
		s.scatter(4*nodes-len(s.edges), 0)
	}
	s.Shuffle(len(s.edges), func(i, j int) { s.edges[i], s.edges[j] = s.edges[j], s.edges[i] })
	ids := s.Perm(nodes)
	for i, e := range s.edges {
		a, b := model.NodeID(ids[e.A]), model.NodeID(ids[e.B])
		s.edges[i] = model.Edge{A: min(a, b), B: max(a, b), Weight: float64(i + 1)}
	}
	return &model.Graph{Nodes: nodes, Edges: s.edges}
}
