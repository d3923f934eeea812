package model

import (
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// The oracle moves every child at once, where Tree does so lazily.
func TestTreeAgainstPlainParents(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		const span = 40
		var tree Tree
		tree.Reset(&Scenario{Parents: []NodeID{None, 0, 1, 1}}, span)
		parents := []NodeID{None, 0, 1, 1}
		for len(parents) < span {
			v, x := NodeID(r.IntN(len(parents))), NodeID(len(parents))
			switch p, op := parents[v], Op(1+r.IntN(3)); {
			case p == Absent:
			case op == AddLeaf || p == None:
				tree.Apply(Request{Op: AddLeaf, At: v, Node: x})
				parents = append(parents, v)
			case op == AddInternal:
				tree.Apply(Request{Op: op, At: p, Child: v, Node: x})
				parents = append(parents, p)
				parents[v] = x
			default:
				tree.Apply(Request{Op: op, At: v})
				for w := range parents {
					if parents[w] == v {
						parents[w] = p
					}
				}
				parents[v] = Absent
			}
		}
		want, got := make([]Place, span), make([]Place, span)
		for v, p := range parents {
			if want[v].Parent, got[v] = p, tree.Place(NodeID(v)); p >= 0 {
				want[p].Children++
			}
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Fatal(diff)
		}
	}
}

func TestNonTreeEdges(t *testing.T) {
	var tree Tree
	tree.Reset(&Scenario{Parents: []NodeID{None, 0, 1, 2, 3}, Edges: [][2]NodeID{{4, 0}, {1, 3}}}, 6)
	for _, r := range []Request{
		{Op: AddEdge, At: 2, To: 0}, {Op: AddEdge, At: 1, To: 4}, {Op: RemoveEdge, At: 0, To: 4}, {Op: Remove, At: 3},
		{Op: AddEdge, At: 1, To: 1}, {Op: AddEdge, At: 1, To: 0}, {Op: AddEdge, At: 1, To: 5}, {Op: RemoveEdge, At: 1, To: 2}, // these cannot apply
	} {
		tree.Apply(r)
	}
	if diff := cmp.Diff([][2]NodeID{{0, 2}, {1, 4}}, tree.Edges()); diff != "" || tree.Parent(2) != 1 {
		t.Error(diff, tree.Parent(2))
	}
	// One goes with its end. The other becomes a tree edge, which is then split.
	for _, r := range []Request{{Op: Remove, At: 2}, {Op: AddInternal, At: 1, Child: 4, Node: 5}} {
		if tree.Apply(r); len(tree.Edges()) != 0 {
			t.Error(r, tree.Edges())
		}
	}
}
