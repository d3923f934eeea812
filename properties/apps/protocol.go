// Package apps puts the controller's applications on trial. Each runs on top of the adaptive
// controller's own trial, so that every claim about the controller is checked too.
//
// It may import the engines, the checkers, the reduction and properties/trial, but not package
// properties, which registers it.
package apps

import (
	"errors"
	"fmt"
	"math/rand/v2"

	checks "example.com/turnstile/invariants/apps"
	"example.com/turnstile/model"
	"example.com/turnstile/properties/trial"
)

// maxSurvey limits n(n+e) for distance labels, where n counts the nodes ever to exist and e the
// non-tree edges. One rebuild sends that many messages.
const maxSurvey = surveyNodes * surveyNodes

const surveyNodes = 2000

// Protocol describes one of the applications.
func Protocol(a model.Application) *trial.Protocol {
	p := &trial.Protocol{
		Name:       string(a),
		Marks:      checks.Marks(a),
		Weight:     6,
		Sequential: true,
		Estimates:  a.Estimates(),
		Generate:   func(run *model.Run, r *rand.Rand, size trial.Size) { generate(run, a, r, size) },
		Validate:   func(run *model.Run) error { return validate(run, a) },
		New:        func() trial.Trial { return newTrial(a) },
	}
	if a == model.Routing {
		p.Readings = []model.Reading{model.A1}
	}
	if a == model.Distance {
		p.Largest = surveyNodes // each request may add a node
	}
	return p
}

func validate(run *model.Run, a model.Application) error {
	s := run.Scenario
	if s == nil || run.Graph != nil {
		return errors.New("an application runs on a scenario, with no graph")
	} else if a != model.Distance {
		return nil
	}
	n, ends := int64(len(s.Parents)), edgeEnds(s)
	for i, r := range s.Requests {
		switch {
		case r.Op == model.AddLeaf:
			n++
		case r.Op == model.Remove && ends[r.At]:
			return fmt.Errorf("%s: distance labels allow only nodes of degree one to be removed, and this one has a non-tree edge", s.Name(int32(i)))
		case r.Op != model.Remove && r.Op != model.OpEvent:
			return fmt.Errorf("%s: that can change distances, so distance labels allow only event, add-leaf and remove", s.Name(int32(i)))
		}
	}
	if e := int64(len(s.Edges)); n*(n+e) > maxSurvey {
		return fmt.Errorf("distance labels on %d nodes and %d non-tree edges need n(n+e) = %d messages: the limit is %d", n, e, n*(n+e), maxSurvey)
	}
	return nil
}

// edgeEnds is the set of nodes that have a non-tree edge.
func edgeEnds(s *model.Scenario) map[model.NodeID]bool {
	ends := map[model.NodeID]bool{}
	for _, e := range s.Edges {
		ends[e[0]], ends[e[1]] = true, true
	}
	return ends
}
