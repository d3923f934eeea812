// Package apps checks the applications of the controller. It follows the true network from the
// controller's answers, and holds each output of an application against it as it comes.
//
// It imports model and invariants, and never an engine.
package apps

import (
	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
)

// Checker checks one run of one application, on either engine. The zero value is ready for Reset.
type Checker struct {
	application model.Application
	scenario    *model.Scenario
	verdict     *invariants.Verdict
	tree        model.Tree
	granted     int64
	iterations  int64

	estimate int64
	names    names
	labels   labels
	costs    costs
	tightest invariants.Cost // the instant closest to the application's bound on error or size
}

// Reset starts a run of a on s, which has its terms and names span nodes. If thorough is set, a
// small network has all its queries asked at every instant.
func (c *Checker) Reset(a model.Application, s *model.Scenario, span int, thorough bool, v *invariants.Verdict) {
	c.application, c.scenario, c.verdict = a, s, v
	c.granted, c.iterations, c.estimate, c.costs, c.tightest = 0, 0, -1, costs{}, invariants.Cost{}
	c.tree.Reset(s, span)
	if a == model.Names {
		c.names.reset(span)
	} else if c.labelled() {
		c.labels.reset(s, span, thorough)
	}
	c.begin()
}

func (c *Checker) labelled() bool { return !c.application.Estimates() && c.application != model.Names }

func (c *Checker) size() int64 { return int64(c.tree.Size()) }

func (c *Checker) begin() {
	c.iterations++
	c.labels.owed = c.tree.Size()
	c.chargeIteration()
}

// Observe takes the controller's next event.
func (c *Checker) Observe(e model.Event) {
	switch {
	case e.Kind == model.Changeover:
		c.begin()
	case e.Kind == model.Handed && e.Account == model.Changes && c.application == model.Names:
		c.costs.changes += e.Count
		c.verdict.Marks.Reach(serialsHanded)
	case e.Kind == model.Taken && e.Account == model.Changes && c.application == model.Names:
		c.verdict.Marks.ReachIf(c.scenario.Requests[e.Request].Op.Creates(), namedFromFiller)
	case e.Kind == model.Adopted && c.application == model.Names:
		c.checkNamed(model.NodeID(e.Count))
	case e.Kind == model.Answered && e.Answer == model.Granted:
		c.grant(c.scenario.Requests[e.Request])
	}
}

func (c *Checker) grant(r model.Request) {
	c.granted++
	children := c.tree.Children(r.At)
	if r.Op.ChangesTree() {
		c.chargeChange(r.Op, children)
		c.tree.Apply(r)
	}
	switch {
	case c.application.Estimates():
		c.checkEstimate()
	case !r.Op.ChangesTree():
	case c.labelled():
		c.changeUnderLabels(r, children)
	case r.Op == model.Remove:
		c.forgetName(r.At)
	}
}

// Output takes the application's next output.
func (c *Checker) Output(o model.Output) {
	switch o.Kind {
	case model.Estimated:
		c.estimate = o.Value
		c.checkEstimate()
	case model.Named:
		c.name(o.Node, o.Value)
	case model.Labelled:
		c.label(o.Node, int(o.Value), o.Label)
	case model.Rewired:
		c.labels.nodes[o.Node].rewiring = false
		c.ask(o.Node)
	}
}

// within holds a figure of this instant against its bound.
func (c *Checker) within(claim *invariants.Claim, what string, measured, bound int64) {
	if measured > bound {
		c.verdict.Fail(claim, "%s is %d, over the bound of %d, with %s and %s granted", what, measured, bound, model.Plural(c.size(), "node"), model.Plural(c.granted, "request"))
	}
	if cost := (invariants.Cost{Claim: claim.ID, What: what, Measured: measured, Bound: bound}); cost.Ratio() >= c.tightest.Ratio() {
		c.tightest = cost
	}
}

// Finish makes the checks that need the run to be over.
func (c *Checker) Finish() {
	switch {
	case c.application.Estimates():
		c.checkEstimate()
	case c.labelled():
		c.finishLabels()
	default:
		for v := range c.names.of {
			c.checkNamed(model.NodeID(v))
		}
	}
	if c.tightest.Claim != "" {
		c.verdict.Costs = append(c.verdict.Costs, c.tightest)
	}
}

// Summary is the state of an application at the end of a run.
type Summary struct {
	Nodes      int64 `json:"nodes"`
	Iterations int64 `json:"iterations"`
	// Estimate is the root's, of the nodes or of the granted requests.
	Estimate *int64 `json:"estimate,omitempty"`
	// Names has the id and the name of each node.
	Names [][2]int64 `json:"names,omitempty"`
	// LabelBits is the size of the largest label, and Queries how many were checked in all.
	LabelBits *int64 `json:"label_bits,omitempty"`
	Queries   int64  `json:"queries,omitempty"`
}

// Summary tells what the outputs have come to.
func (c *Checker) Summary() Summary {
	s := Summary{Nodes: c.size(), Iterations: c.iterations}
	switch {
	case c.application.Estimates():
		s.Estimate = new(c.estimate)
	case c.labelled():
		s.LabelBits, s.Queries = new(c.largestLabel()), c.labels.queries
	default:
		for v, name := range c.names.of {
			if name != 0 {
				s.Names = append(s.Names, [2]int64{c.scenario.ID(model.NodeID(v)), name})
			}
		}
	}
	return s
}
