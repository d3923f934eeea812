package election

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/graph/path"
	"gonum.org/v1/gonum/graph/simple"

	"example.com/turnstile/model"
)

// forest is the minimum spanning forest, by Kruskal's algorithm on flat arrays. It stands in for
// gonum's, which is too slow for every run and for large graphs.
type forest struct {
	roads  []model.Edge
	tree   []model.Road // in order
	inTree []bool
	// A component is named by its smallest node, and size is 0 at every other.
	component []model.NodeID
	size      []int32
	largest   int32
}

func (f *forest) reset(nodes int, roads []model.Edge) {
	up := model.Reuse(f.component, nodes)
	*f = forest{roads, slices.Grow(f.tree[:0], nodes), model.Reuse(f.inTree, len(roads)), up, model.Reuse(f.size, nodes), 0}
	for v := range up {
		up[v] = model.NodeID(v)
	}
	find := func(v model.NodeID) model.NodeID {
		for up[up[v]] != up[v] {
			up[v] = up[up[v]]
			v = up[v]
		}
		return up[v]
	}
	for r := 0; r < len(roads) && len(f.tree) < nodes-1; r++ {
		if a, b := find(roads[r].A), find(roads[r].B); a != b {
			up[max(a, b)] = min(a, b)
			f.tree, f.inTree[r] = append(f.tree, model.Road(r)), true
		}
	}
	for v := range up {
		up[v] = up[up[v]]
		f.size[up[v]]++
		f.largest = max(f.largest, f.size[up[v]])
	}
}

func (f *forest) components() int { return len(f.component) - len(f.tree) }

// across is the other end of road r, or None if r does not touch v.
func (f *forest) across(r model.Road, v model.NodeID) model.NodeID {
	if r < 0 || int(r) >= len(f.roads) {
		return model.None
	}
	switch e := f.roads[r]; v {
	case e.A:
		return e.B
	case e.B:
		return e.A
	}
	return model.None
}

// gonumForest is the minimum spanning forest that gonum finds. Gonum breaks ties as it likes, so it
// is given each edge's rank, worked out here afresh, for a weight.
func gonumForest(g *model.Graph) *simple.WeightedUndirectedGraph {
	edges := slices.SortedFunc(slices.Values(g.Edges), func(x, y model.Edge) int {
		return cmp.Or(cmp.Compare(x.Weight, y.Weight), cmp.Compare(x.A, y.A), cmp.Compare(x.B, y.B))
	})
	whole, tree := simple.NewWeightedUndirectedGraph(0, math.Inf(1)), simple.NewWeightedUndirectedGraph(0, math.Inf(1))
	for rank, e := range edges {
		whole.SetWeightedEdge(simple.WeightedEdge{F: simple.Node(e.A), T: simple.Node(e.B), W: float64(rank)})
	}
	path.Kruskal(tree, whole)
	return tree
}

// Components gives, for each node of g, the smallest node of its component.
func Components(g *model.Graph) []model.NodeID {
	var f forest
	f.reset(g.Nodes, g.Edges)
	return f.component
}
