package model

import "slices"

// Run is one execution as a value: the same Run gives the same history on any machine.
type Run struct {
	// Protocol names what is run: a controller, an election or an application.
	Protocol string  `json:"protocol"`
	Reading  Reading `json:"reading,omitempty"`
	// Sequential runs the protocol's sequential form alone, which has no use for the schedule.
	Sequential bool `json:"sequential,omitempty"`
	// Scenario is the input of a controller or an application.
	Scenario *Scenario `json:"scenario,omitempty"`
	// Beta is the factor of an application that estimates. It is DefaultFactor if it is left out.
	Beta Factor `json:"beta,omitempty"`
	// Graph is the input of an election.
	Graph *Graph `json:"graph,omitempty"`
	// Asleep lists the nodes of Graph that only a message wakes. Each component has one that is not listed.
	Asleep   []NodeID `json:"asleep,omitempty"`
	Schedule Schedule `json:"schedule"`
}

// Clone returns a copy that shares nothing that can change.
func (r *Run) Clone() *Run {
	c := *r
	c.Asleep, c.Schedule.Choices = slices.Clone(r.Asleep), slices.Clone(r.Schedule.Choices)
	if r.Scenario != nil {
		c.Scenario = r.Scenario.Clone()
	}
	if g := r.Graph; g != nil {
		c.Graph = new(*g)
		c.Graph.Names, c.Graph.Edges = slices.Clone(g.Names), slices.Clone(g.Edges)
	}
	return &c
}

// Size counts the initial nodes and the requests of r.
func (r *Run) Size() (nodes, requests int) {
	if r.Scenario != nil {
		nodes, requests = len(r.Scenario.Parents), len(r.Scenario.Requests)
	}
	if r.Graph != nil {
		nodes = r.Graph.Nodes
	}
	return nodes, requests
}
