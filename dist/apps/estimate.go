package apps

import (
	"example.com/turnstile/dist"
	"example.com/turnstile/model"
)

// estimator is token collection and size estimation. The echo of a changeover gives the root both
// counts exactly, and the terms end the next iteration before the one that matters moves too far.
type estimator struct {
	idle
	params model.Parameters
	output func(model.Output)
}

func (e *estimator) Reset(s *model.Scenario, _ int, _ model.Reading, output func(model.Output)) {
	e.params, e.output = s.Parameters(), output
}

func (e *estimator) Frozen(root dist.Site, next model.Iteration) {
	estimate := int64(next.Nodes)
	if e.params.Count != 0 {
		estimate = e.params.M - next.M
	}
	e.output(model.Output{Kind: model.Estimated, Node: root.ID(), Value: estimate})
	root.Resume()
}
