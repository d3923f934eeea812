// Package ports gives each node of a graph its row of ports, in order of distance. The table is
// the wiring of an election: it never changes during a run, and a node reads only its own row.
//
// It imports model and dist/network.
package ports

import (
	"example.com/turnstile/dist/network"
	"example.com/turnstile/model"
)

// Port is one end of a road. Ports are numbered across the whole graph, so that protocols keep
// their state per port in one flat array.
type Port int32

// None stands where there is no port, such as above the root.
const None Port = -1

// Link is the link on which p sends.
func (p Port) Link() network.Link { return network.Link(p) }

// End says where a port leads.
type End struct {
	model.Way
	// Far is the port at the other end of the road.
	Far Port
}

// Table holds the ports of every node. The zero value is ready for Reset.
type Table struct {
	first []Port
	ends  []End
}

// Reset wires nodes with roads, which are as Graph.Roads gives them. It keeps the table's memory.
func (t *Table) Reset(nodes int, roads []model.Edge) {
	// A counting sort: next[v+1] runs from the start of v's row to its end.
	next := model.Reuse(t.first, nodes+2)
	for _, e := range roads {
		next[e.A+2]++
		next[e.B+2]++
	}
	for v := range nodes {
		next[v+2] += next[v+1]
	}
	t.first, t.ends = next[:nodes+1], model.Reuse(t.ends, 2*len(roads))
	for r, e := range roads {
		a, b := next[e.A+1], next[e.B+1]
		next[e.A+1], next[e.B+1] = a+1, b+1
		t.ends[a] = End{model.Way{Peer: e.B, Road: model.Road(r)}, b}
		t.ends[b] = End{model.Way{Peer: e.A, Road: model.Road(r)}, a}
	}
}

// Nodes counts the nodes.
func (t *Table) Nodes() int { return len(t.first) - 1 }

// Ports counts the ports of all nodes.
func (t *Table) Ports() int { return len(t.ends) }

// Row gives the ports of v: from first up to, but not including, end.
func (t *Table) Row(v model.NodeID) (first, end Port) { return t.first[v], t.first[v+1] }

// End says where p leads.
func (t *Table) End(p Port) End { return t.ends[p] }

// Road is the road at p, and model.NoRoad at None.
func (t *Table) Road(p Port) model.Road {
	if p == None {
		return model.NoRoad
	}
	return t.ends[p].Road
}

// Links counts the links that a network needs: one per port, and one to wake each node.
func (t *Table) Links() int { return t.Ports() + t.Nodes() }

// Alarm is the link on which the environment wakes v.
func (t *Table) Alarm(v model.NodeID) network.Link { return network.Link(t.Ports() + int(v)) }

// Span is the first and the last port of a node.
type Span struct{ First, Last Port }

// Warm is for a network.Warmer. It reads the rows of nodes, and appends their spans.
func (t *Table) Warm(nodes []model.NodeID, spans []Span) (_ []Span, sum int32) {
	top := Port(len(t.ends) - 1)
	if top < 0 {
		return spans, 0
	}
	for _, v := range nodes {
		spans = append(spans, Span{min(t.first[v], top), max(t.first[v+1]-1, 0)})
	}
	for _, s := range spans {
		sum += int32(t.ends[s.First].Peer) + int32(t.ends[(s.First+s.Last)/2].Far+t.ends[s.Last].Far)
	}
	return spans, sum
}
