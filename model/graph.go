package model

import (
	"fmt"
	"math"
	"slices"
	"strconv"
)

// Graph is a simple undirected weighted graph on nodes 0 to Nodes-1.
type Graph struct {
	Nodes int `json:"nodes"`
	// Names holds the user's name for each node. It is nil when the numbers are the names.
	Names []string `json:"names,omitempty"`
	// First is the name of node 0 when Names is nil: 1 for a file that counts from 1.
	First int `json:"first,omitempty"`
	// Edges has no loops and no parallel edges.
	Edges []Edge `json:"edges"`
}

// Edge joins A to B, with A < B.
type Edge struct {
	A      NodeID  `json:"a"`
	B      NodeID  `json:"b"`
	Weight float64 `json:"weight"`
}

// Name is what the user calls v.
func (g *Graph) Name(v NodeID) string {
	if g.Names == nil {
		return strconv.Itoa(g.First + int(v))
	}
	return g.Names[v]
}

// Validate reports the first way in which g is not a simple graph with finite weights within
// MaxNodes and MaxEdges. The edges may be in any order.
func (g *Graph) Validate() error {
	switch {
	case g.Nodes < 1 || g.Nodes > MaxNodes:
		return fmt.Errorf("the graph has %d nodes; it must have 1 to %d", g.Nodes, MaxNodes)
	case len(g.Edges) > MaxEdges:
		return fmt.Errorf("the graph has %d edges; the limit is %d", len(g.Edges), MaxEdges)
	case g.Names != nil && len(g.Names) != g.Nodes:
		return fmt.Errorf("the graph has %d nodes but %d names", g.Nodes, len(g.Names))
	}
	ascending := true
	for i, e := range g.Edges {
		switch {
		case min(e.A, e.B) < 0 || int(max(e.A, e.B)) >= g.Nodes:
			return fmt.Errorf("edge %d joins %d and %d, but the nodes are 0 to %d", i, e.A, e.B, g.Nodes-1)
		case e.A >= e.B:
			return fmt.Errorf("edge %d joins %d and %d; a must be less than b", i, e.A, e.B)
		case math.IsNaN(e.Weight) || math.IsInf(e.Weight, 0):
			return fmt.Errorf("edge %d has weight %v; weights must be finite", i, e.Weight)
		}
		ascending = ascending && (i == 0 || g.Edges[i-1].ends() < e.ends())
	}
	if ascending {
		return nil
	}
	pairs := make([]uint64, len(g.Edges))
	for i, e := range g.Edges {
		pairs[i] = e.ends()
	}
	slices.Sort(pairs)
	for i := 1; i < len(pairs); i++ {
		if pairs[i] == pairs[i-1] {
			return fmt.Errorf("more than one edge joins %d and %d", pairs[i]>>32, uint32(pairs[i]))
		}
	}
	return nil
}

// ends packs the endpoints so that edges compare by A, then B.
func (e Edge) ends() uint64 { return uint64(e.A)<<32 | uint64(e.B) }
