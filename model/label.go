package model

import (
	"cmp"
	"math/bits"
	"slices"
)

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

// Row sends the destinations in an interval through the port to a child.
type Row struct {
	Interval
	Port NodeID
}

// Routes is an interval routing table.
type Routes struct {
	// Rows is in order. A row whose subtree is gone has the port Absent.
	Rows  []Row
	first map[NodeID]int32 // where each port's interval starts, once a long table has been edited
}

// Port answers the routing query with a child, or with None for the parent.
func (r *Routes) Port(to Interval) NodeID {
	if i := r.search(to.First); i >= 0 && r.Rows[i].Contains(to) {
		return r.Rows[i].Port
	}
	return None
}

// search finds the last row that starts at or before a number.
func (r *Routes) search(number int32) int {
	i, _ := slices.BinarySearchFunc(r.Rows, number+1, func(row Row, x int32) int { return cmp.Compare(row.First, x) })
	return i - 1
}

// Row finds the row of a port.
func (r *Routes) Row(port NodeID) (Row, bool) {
	const long = 32
	if r.first == nil && len(r.Rows) > long {
		r.first = make(map[NodeID]int32, len(r.Rows))
		r.index(r.Rows)
	}
	i := -1
	if r.first == nil {
		i = slices.IndexFunc(r.Rows, func(row Row) bool { return row.Port == port })
	} else if first, ok := r.first[port]; ok {
		i = r.search(first)
	}
	if i < 0 {
		return Row{}, false
	}
	return r.Rows[i], true
}

func (r *Routes) index(rows []Row) {
	for _, row := range rows {
		r.first[row.Port] = row.First
	}
}

// Replace puts rows, which are in order and lie within it, in the place of the row old.
func (r *Routes) Replace(old Row, rows ...Row) {
	if len(rows) == 0 {
		rows = []Row{{old.Interval, Absent}}
	}
	i := r.search(old.First)
	if r.Rows = slices.Replace(r.Rows, i, i+1, rows...); r.first != nil {
		delete(r.first, old.Port)
		r.index(rows)
	}
}
