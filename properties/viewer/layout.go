package viewer

import (
	"math"
	"math/rand/v2"
	"slices"

	"example.com/turnstile/model"
)

type point [2]float64

// place gives each node one position for the whole run, so that nothing jumps between steps.
func (t *Trace) place(run *model.Run) {
	if t.Tree = run.Scenario != nil; !t.Tree {
		t.Edges, t.Places = run.Graph.Edges, placeGraph(run.Graph)
		return
	}
	t.Places = placeTree(run.Scenario, func(v model.NodeID) bool {
		return t.Execution != nil && t.Execution.existed[v] || t.Serial != nil && t.Serial.existed[v]
	})
}

// placeTree lays out the tree of all nodes that ever exist. The longest path below a node keeps its
// column, and each other path takes the first column that is free along its length. A node that
// never exists has depth -1.
func placeTree(s *model.Scenario, existed func(model.NodeID) bool) []point {
	n := s.Span()
	parent := slices.Concat(s.Parents, slices.Repeat([]model.NodeID{model.None}, n-len(s.Parents)))
	for _, r := range s.Requests {
		if r.Op == model.AddLeaf && existed(r.Node) {
			parent[r.Node] = r.At
		} else if r.Op == model.AddInternal && existed(r.Node) {
			parent[r.Node], parent[r.Child] = parent[r.Child], r.Node
		}
	}
	children, height, places := make([][]int, n), make([]int, n), slices.Repeat([]point{{0, -1}}, n)
	for v, p := range parent {
		if p != model.None {
			children[p] = append(children[p], v)
		}
	}
	var measure func(v int)
	measure = func(v int) {
		for _, c := range children[v] {
			measure(c)
			height[v] = max(height[v], height[c]+1)
		}
		slices.SortStableFunc(children[v], func(a, b int) int { return height[b] - height[a] })
	}
	free := make([]int, n) // by depth
	var put func(v, depth, column int)
	put = func(v, depth, column int) {
		places[v], free[depth] = point{float64(column), float64(depth)}, column+1
		for i, c := range children[v] {
			if i > 0 {
				column = slices.Max(free[depth+1 : depth+2+height[c]])
			}
			put(c, depth+1, column)
		}
	}
	for v, p := range parent {
		if p == model.None && (v < len(s.Parents) || existed(model.NodeID(v))) {
			measure(v)
			put(v, 0, slices.Max(free[:height[v]+1]))
		}
	}
	return places
}

// placeGraph makes distances on the page follow hops in the graph, by stochastic gradient descent on
// the stress (Zheng, Pawar and Goodman). A large graph keeps its edges and a sample of the other pairs.
func placeGraph(g *model.Graph) []point {
	const mostPairs, rounds = 200_000, 30
	type pair struct {
		a, b model.NodeID
		hops float64
	}
	random, next := rand.New(rand.NewPCG(1, 1)), make([][]model.NodeID, g.Nodes)
	var pairs []pair
	for _, e := range g.Edges {
		next[e.A], next[e.B] = append(next[e.A], e.B), append(next[e.B], e.A)
		pairs = append(pairs, pair{e.A, e.B, 1})
	}
	places, longest, share := make([]point, g.Nodes), 1.0, mostPairs/g.Nodes
	for a := range model.NodeID(g.Nodes) {
		places[a] = point{random.Float64(), random.Float64()}
		hops, nearest := search(next, a)
		// Its nearest nodes keep it from overlapping them, and the rest give the whole its shape.
		for i := 1; i < min(g.Nodes, share); i++ {
			b := model.NodeID(random.IntN(g.Nodes))
			if g.Nodes <= share {
				b = (a + model.NodeID(i)) % model.NodeID(g.Nodes)
			} else if i < min(len(nearest), share/2) {
				b = nearest[i]
			}
			d := float64(hops[b])
			if hops[b] < 0 { // in another component
				d = float64(hops[nearest[len(nearest)-1]]) + math.Sqrt(float64(g.Nodes))/2
			}
			pairs, longest = append(pairs, pair{a, b, d}), max(longest, d)
		}
	}
	random.Shuffle(len(pairs), func(i, j int) { pairs[i], pairs[j] = pairs[j], pairs[i] })
	for round := range rounds {
		rate := longest * longest * math.Pow(0.02/(longest*longest), float64(round)/(rounds-1))
		for _, p := range pairs {
			a, b := &places[p.a], &places[p.b]
			dx, dy := a[0]-b[0], a[1]-b[1]
			if d := math.Sqrt(dx*dx + dy*dy); d > 0 {
				pull := min(rate/(p.hops*p.hops), 1) * (d - p.hops) / (2 * d)
				a[0], a[1], b[0], b[1] = a[0]-pull*dx, a[1]-pull*dy, b[0]+pull*dx, b[1]+pull*dy
			}
		}
	}
	for v, p := range places {
		places[v] = point{math.Round(p[0]*100) / 100, math.Round(p[1]*100) / 100}
	}
	return places
}

// search gives the hops from a to each node, -1 where there is no way, and the nodes reached, nearest first.
func search(next [][]model.NodeID, a model.NodeID) (hops []int32, reached []model.NodeID) {
	hops, reached = slices.Repeat([]int32{-1}, len(next)), append(make([]model.NodeID, 0, len(next)), a)
	hops[a] = 0
	for i := 0; i < len(reached); i++ {
		for _, v := range next[reached[i]] {
			if hops[v] < 0 {
				hops[v], reached = hops[reached[i]]+1, append(reached, v)
			}
		}
	}
	return hops, reached
}
