package model

import (
	"cmp"
	"slices"
)

// Tree is the global view of a dynamic network: its spanning tree and its non-tree edges. Every
// topological event takes constant amortized time, whatever the degrees.
type Tree struct {
	// A removed node keeps its last parent, and its children find theirs through it.
	nodes []treeNode
	size  int
	edges map[[2]NodeID]struct{}

	leavesOnly bool
}

type treeNode struct {
	parent   NodeID
	children int32 // -1 if the node does not exist
}

// Reset makes t the initial tree of s, with room for span nodes.
func (t *Tree) Reset(s *Scenario, span int) {
	t.nodes, t.size, t.leavesOnly = Reuse(t.nodes, span), len(s.Parents), s.Terms.LeavesOnly
	for v, p := range s.Parents {
		if t.nodes[v].parent = p; p != None {
			t.nodes[p].children++
		}
	}
	for v := t.size; v < span; v++ {
		t.nodes[v] = treeNode{None, -1}
	}
	clear(t.edges)
	for _, e := range s.Edges {
		t.addEdge(e[0], e[1])
	}
}

// Size is the number of nodes that exist now.
func (t *Tree) Size() int { return t.size }

// Exists tells whether v has been created and not removed.
func (t *Tree) Exists(v NodeID) bool { return t.nodes[v].children >= 0 }

// Children counts the children of an existing node.
func (t *Tree) Children(v NodeID) int { return int(t.nodes[v].children) }

// Parent is the parent of v, or None for the root. For a removed v it is the node that now has
// what v held.
func (t *Tree) Parent(v NodeID) NodeID {
	p := t.nodes[v].parent
	if p == None || t.nodes[p].children >= 0 {
		return p
	}
	return t.compress(v)
}

func (t *Tree) compress(v NodeID) NodeID {
	p := t.nodes[v].parent
	for !t.Exists(p) {
		p = t.nodes[p].parent
	}
	for v != p {
		v, t.nodes[v].parent = t.nodes[v].parent, p
	}
	return p
}

// Place is v's place in a snapshot.
func (t *Tree) Place(v NodeID) Place {
	if !t.Exists(v) {
		return Place{Parent: Absent}
	}
	return Place{Parent: t.Parent(v), Children: t.nodes[v].children}
}

// Void tells whether r has lost its meaning.
func (t *Tree) Void(r Request) bool {
	return !t.Exists(r.At) || r.Op == AddInternal && (!t.Exists(r.Child) || t.Parent(r.Child) != r.At) ||
		t.leavesOnly && r.Op == Remove && t.Children(r.At) > 0
}

// Apply performs the topological event of a granted request.
func (t *Tree) Apply(r Request) {
	switch r.Op {
	case AddLeaf:
		t.nodes[r.Node] = treeNode{r.At, 0}
		t.nodes[r.At].children++
		t.size++
	case AddInternal:
		t.nodes[r.Node] = treeNode{r.At, 1}
		t.nodes[r.Child].parent = r.Node
		delete(t.edges, ends(r.At, r.Child)) // a removal may have made it this tree edge
		t.size++
	case Remove:
		t.nodes[t.Parent(r.At)].children += t.nodes[r.At].children - 1
		t.nodes[r.At].children = -1
		t.size--
	case AddEdge:
		if t.apart(r.At, r.To) {
			t.addEdge(r.At, r.To)
		}
	case RemoveEdge:
		delete(t.edges, ends(r.At, r.To))
	}
}

func ends(a, b NodeID) [2]NodeID { return [2]NodeID{min(a, b), max(a, b)} }

// apart tells whether a non-tree edge can join a and b.
func (t *Tree) apart(a, b NodeID) bool {
	return a != b && t.Exists(a) && t.Exists(b) && t.Parent(a) != b && t.Parent(b) != a
}

func (t *Tree) addEdge(a, b NodeID) {
	if t.edges == nil {
		t.edges = map[[2]NodeID]struct{}{}
	}
	t.edges[ends(a, b)] = struct{}{}
}

// Edges lists the non-tree edges in order. An edge goes with either of its ends, and becomes a tree
// edge when they become parent and child.
func (t *Tree) Edges() [][2]NodeID {
	var edges [][2]NodeID
	for e := range t.edges {
		if t.apart(e[0], e[1]) {
			edges = append(edges, e)
		}
	}
	slices.SortFunc(edges, func(a, b [2]NodeID) int { return cmp.Or(cmp.Compare(a[0], b[0]), cmp.Compare(a[1], b[1])) })
	return edges
}
