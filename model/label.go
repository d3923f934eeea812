package model

import "math/bits"

// Interval is the preorder numbers of a subtree, from 0, as they were when labels were last built.
// First is the number of its top node.
type Interval struct{ First, Last int32 }

// Unnumbered is the interval of a node that has joined since. It contains nothing.
var Unnumbered = Interval{0, -1}

// Numbered tells whether queries can name the node.
func (i Interval) Numbered() bool { return i != Unnumbered }

// Contains answers the ancestry query. A node is its own ancestor.
func (i Interval) Contains(j Interval) bool { return i.First <= j.First && j.First <= i.Last }

// Label is what a static scheme gives a node. Each scheme fills the interval and at most one more
// field, and each query reads two labels and nothing else.
type Label struct {
	Interval
	// Routes is the routing table.
	Routes Routes
	// Branches has each ancestor whose heavy path the way to this node leaves, from the top down.
	Branches []Interval
	// Distances has the distance to each node, by number.
	Distances []int32
}

// Distance answers the distance query.
func (l *Label) Distance(to *Label) int32 { return l.Distances[to.First] }

// NCA answers with the interval of the nearest common ancestor. That is one of the two nodes, or
// else the way to one of them leaves a heavy path there.
func (l *Label) NCA(other *Label) Interval {
	nearest := Interval{-1, -1}
	for _, candidates := range [][]Interval{l.Branches, other.Branches, {l.Interval, other.Interval}} {
		for _, c := range candidates {
			if c.First > nearest.First && c.Contains(l.Interval) && c.Contains(other.Interval) {
				nearest = c
			}
		}
	}
	return nearest
}

// Bits is the size of the label. An interval is two numbers of equal width. A distance is its
// difference from the one before, in unary, with a sign and a stop bit. A routing table is not
// counted: it is a copy of one label for each child.
func (l *Label) Bits() int64 {
	width, total, before := bits.Len32(uint32(max(l.Last, 0))), 0, int32(0)
	for _, b := range l.Branches {
		width = max(width, bits.Len32(uint32(b.Last)))
	}
	for _, d := range l.Distances {
		total, before = total+2+int(max(d-before, before-d)), d
	}
	return int64(total + 2*width*(1+len(l.Branches)))
}
