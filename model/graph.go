package model

import "strconv"

// Graph is a simple undirected weighted graph on nodes 0 to Nodes-1.
type Graph struct {
	Nodes int `json:"nodes"`
	// Names holds the user's name for each node. It is nil when the numbers are the names.
	Names []string `json:"names,omitempty"`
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
		return strconv.Itoa(int(v))
	}
	return g.Names[v]
}
