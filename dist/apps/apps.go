// Package apps is the distributed applications of Korman and Kutten's controller. The paper states
// their results and gives no protocol; docs/applications.md describes these.
//
//	notes.go      the messages
//	estimate.go   token collection and size estimation
//	tour.go       the depth-first traversal that the others share
//	names.go      name assignment
//	labels.go     the extension of Lemma C.3, and ancestry labels
//	routing.go, nca.go, distance.go   the other static schemes
//
// State is kept in one entry for each node, and a step touches only the entry of its own node.
// The package imports model and dist, and never seq.
package apps

import (
	"example.com/turnstile/dist"
	"example.com/turnstile/model"
)

// Protocol is an application with the state of all its nodes.
type Protocol interface {
	dist.Application
	// Reset starts a run of s, which has the application's terms and names span nodes.
	Reset(s *model.Scenario, span int, reading model.Reading, output func(model.Output))
}

// New returns the distributed form of a.
func New(a model.Application) Protocol {
	switch a {
	case model.Tokens, model.Estimate:
		return new(estimator)
	case model.Names:
		return new(names)
	case model.Routing:
		return new(routing)
	case model.NCA:
		return new(nca)
	case model.Distance:
		return new(distance)
	}
	return new(ancestry)
}

// idle ignores everything, so that each application spells out only what it cares about.
type idle struct{}

func (idle) Reopened(dist.Site)                                    {}
func (idle) Receive(dist.Site, model.NodeID, dist.Note)            {}
func (idle) Counts(dist.Site, model.EventKind, uint8, int64) int64 { return 0 }
func (idle) Inserting(dist.Site, model.NodeID, model.NodeID)       {}
func (idle) Leaving(dist.Site)                                     {}
