package apps

import (
	"cmp"
	"fmt"
	"strings"

	"example.com/turnstile/dist"
	distributed "example.com/turnstile/dist/apps"
	"example.com/turnstile/dist/network"
	"example.com/turnstile/invariants"
	checks "example.com/turnstile/invariants/apps"
	"example.com/turnstile/model"
	"example.com/turnstile/properties/controller"
	"example.com/turnstile/properties/trial"
	"example.com/turnstile/reduce"
	sequential "example.com/turnstile/seq/apps"
)

// appTrial runs an application under its checker, and then its sequential form in the serial order.
type appTrial struct {
	application model.Application
	terms       func(model.Factor) model.Terms

	run      model.Run // the caller's, with the scenario below
	scenario model.Scenario
	narrate  func(string)
	verdict  *invariants.Verdict

	controller controller.Trial
	protocol   distributed.Protocol
	engine     sequential.Engine
	checker    checks.Checker
	outputs    reduce.Outputs
	replayed   reduce.Outputs
	cost       int64
}

func newTrial(a model.Application) *appTrial {
	t := &appTrial{application: a, terms: a.Terms, protocol: distributed.New(a)}
	t.controller.Application, t.controller.Also = t.protocol, t.observe
	return t
}

// Start implements trial.Trial.
func (t *appTrial) Start(run *model.Run, o trial.Options, v *invariants.Verdict) (network.Network, int64) {
	t.run, t.scenario, t.narrate, t.verdict, t.cost = *run, *run.Scenario, o.Narrate, v, 0
	s := &t.scenario
	t.run.Scenario, t.run.Beta = s, cmp.Or(run.Beta, model.DefaultFactor)
	s.Controller, s.Terms = model.Adaptive, t.terms(t.run.Beta)
	span := s.Span()
	t.checker.Reset(t.application, s, span, !o.Sampled, v)
	t.outputs.Reset()
	net, limit := t.controller.Start(&t.run, o, v)
	if t.run.Sequential {
		return net, limit
	}
	t.protocol.Reset(s, span, run.Reading, dist.Guard(t.controller.System(), t.output))
	return net, model.Product(limit, 1+checks.PerNode(t.application, int64(span), int64(len(s.Edges))))
}

func (t *appTrial) observe(e model.Event) {
	t.checker.Observe(e)
	t.outputs.Observe(e)
}

func (t *appTrial) output(o model.Output) {
	if t.narrate != nil {
		t.narrate(t.scenario.TellOutput(o))
	}
	t.checker.Output(o)
	t.outputs.Add(o)
}

// Finish implements trial.Trial.
func (t *appTrial) Finish() {
	if !t.run.Sequential { // before the controller's second opinion uses the system again
		t.cost = t.controller.System().Notes()
	}
	t.controller.Finish()
	order, serial := t.controller.Serial()
	if serial == nil {
		return
	}
	if t.run.Sequential {
		t.cost = t.serve(order, t.observe, t.output)
	} else if t.run.Reading == "" { // a reading concerns the distributed form alone
		t.replayed.Reset()
		moves := t.serve(order, t.replayed.Observe, t.replayed.Add)
		t.outputs.Match(&t.replayed, t.cost, moves, &t.scenario, t.verdict)
	}
	t.checker.Finish()
	t.checker.CheckCost(t.cost, serial)
}

// serve runs the sequential form, and returns its moves.
func (t *appTrial) serve(order []int32, observe func(model.Event), output func(model.Output)) int64 {
	t.engine.Reset(t.application, &t.scenario, observe, output)
	for _, i := range order {
		t.engine.Serve(int(i))
	}
	return t.engine.Moves()
}

// Result is the controller's result, and what the application has come to.
type Result struct {
	*controller.Result
	Application Outcome `json:"application"`
}

// Outcome is an application's part of a Result.
type Outcome struct {
	Name model.Application `json:"name"`
	Beta model.Factor      `json:"beta,omitempty"`
	// Cost counts the application's own messages or moves, which the controller's leave out.
	Cost int64 `json:"cost"`
	checks.Summary
}

// Result implements trial.Trial. It returns a *Result.
func (t *appTrial) Result() fmt.Stringer {
	terms := t.scenario.Terms
	return &Result{t.controller.Result().(*controller.Result), Outcome{t.application, max(terms.Size, terms.Count), t.cost, t.checker.Summary()}}
}

func (r *Result) String() string {
	var b strings.Builder
	a := &r.Application
	fmt.Fprintf(&b, "%s%s: %s, %s at the end, ", r.Result, a.Name, model.Plural(a.Iterations, "iteration"), model.Plural(a.Nodes, "node"))
	switch {
	case a.Name == model.Tokens:
		fmt.Fprintf(&b, "and the root has counted %d of %s (beta = %v)\n", *a.Estimate, model.Plural(r.Granted, "event"), a.Beta)
	case a.Name == model.Estimate:
		fmt.Fprintf(&b, "and the root's estimate is %d (beta = %v)\n", *a.Estimate, a.Beta)
	case a.Name == model.Names:
		greatest := int64(0)
		for _, pair := range a.Names {
			greatest = max(greatest, pair[1])
		}
		fmt.Fprintf(&b, "with names up to %d\n", greatest)
	default:
		fmt.Fprintf(&b, "with labels of up to %s; queries checked: %d\n", model.Plural(*a.LabelBits, "bit"), a.Queries)
	}
	return b.String()
}
