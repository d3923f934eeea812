package apps

import (
	"slices"
	"strings"
	"testing"

	"example.com/turnstile/invariants"
	checks "example.com/turnstile/invariants/apps"
	"example.com/turnstile/model"
	"example.com/turnstile/properties/trial"
	"example.com/turnstile/reduce"
	sequential "example.com/turnstile/seq/apps"
)

// fault turns the output of an iteration, counted from 0, into what a faulty application would give.
type fault func(o model.Output, iteration int, n int64) (changed model.Output, given bool)

func onlyAtFirst(o model.Output, iteration int, _ int64) (model.Output, bool) {
	return o, iteration == 0
}

func adding(delta int64) fault {
	return func(o model.Output, _ int, _ int64) (model.Output, bool) { o.Value += delta; return o, true }
}

func relabelling(change func(*model.Label)) fault {
	return func(o model.Output, _ int, _ int64) (model.Output, bool) {
		if o.Label != nil {
			o.Label = new(*o.Label)
			change(o.Label)
		}
		return o, true
	}
}

func TestCheckersFire(t *testing.T) {
	for _, c := range []struct {
		name  string
		a     model.Application
		claim *invariants.Claim
		fault fault
	}{
		{"a count that stands still", model.Tokens, checks.TokenCount, onlyAtFirst},
		{"a count that is one ahead", model.Tokens, checks.TokenCount, adding(1)},
		{"an estimate that stands still", model.Estimate, checks.SizeEstimate, onlyAtFirst},
		{"an estimate that is one too high", model.Estimate, checks.SizeEstimate, adding(1)},
		{"renaming in one round", model.Names, checks.UniqueNames, func(o model.Output, i int, n int64) (model.Output, bool) {
			return o, o.Value <= n+n/2
		}},
		{"no name for a new node", model.Names, checks.UniqueNames, onlyAtFirst},
		{"names that stay as the network shrinks", model.Names, checks.ShortNames, onlyAtFirst},
		{"names from 2", model.Names, checks.ShortNames, adding(1)},
		{"labels that stay as the network shrinks", model.Ancestry, checks.LabelSize, onlyAtFirst},
		{"no rebuild", model.Ancestry, checks.Labelled, onlyAtFirst},
		{"old labels are kept", model.Ancestry, checks.Labelled, func(o model.Output, _ int, _ int64) (model.Output, bool) {
			return o, o.Label != nil
		}},
		{"new labels overwrite the old", model.Ancestry, checks.AncestryQuery, func(o model.Output, _ int, _ int64) (model.Output, bool) {
			o.Value = 0
			return o, o.Label != nil
		}},
		{"an interval that is one too long", model.Ancestry, checks.AncestryQuery, relabelling(func(l *model.Label) { l.Last++ })},
		{"a table with no rows", model.Routing, checks.RoutingQuery, relabelling(func(l *model.Label) { l.Routes = model.Routes{} })},
		{"no branches", model.NCA, checks.NCAQuery, relabelling(func(l *model.Label) { l.Branches = nil })},
		{"distances in another order", model.Distance, checks.DistanceQuery, relabelling(func(l *model.Label) { l.Distances = slices.Sorted(slices.Values(l.Distances)) })},
	} {
		fired := false
		for i := uint64(0); i < 2000 && !fired; i++ {
			fired = checkFaulty(c.a, draw(c.a, i), c.fault).Breaks(c.claim.ID)
		}
		if !fired {
			t.Errorf("%s never breaks %s", c.name, c.claim.ID)
		}
	}
}

func checkFaulty(a model.Application, run *model.Run, f fault) *invariants.Verdict {
	var (
		engine  sequential.Engine
		checker checks.Checker
		v       invariants.Verdict
	)
	s, iteration := run.Scenario, 0
	n := int64(len(s.Parents))
	s.Terms = a.Terms(run.Beta)
	checker.Reset(a, s, s.Span(), true, &v)
	engine.Reset(a, s, func(e model.Event) {
		if checker.Observe(e); e.Kind == model.Changeover {
			iteration, n = iteration+1, int64(e.Node)
		}
	}, func(o model.Output) {
		if o, given := f(o, iteration, n); given {
			checker.Output(o)
		}
	})
	for i := range s.Requests {
		engine.Serve(i)
	}
	checker.Finish()
	return &v
}

func TestCostsAndReductionFire(t *testing.T) {
	for a, claim := range map[model.Application]*invariants.Claim{model.Names: checks.NamesCost, model.Ancestry: checks.LabelsCost} {
		var v invariants.Verdict
		under := newTrial(a)
		if trial.Execute(under, &model.Run{Scenario: path(5, model.Request{Op: model.AddLeaf, Node: 5})}, trial.Options{}, &v); v.Failed() {
			t.Fatal(v.Violations)
		}
		_, serial := under.controller.Serial()
		if under.checker.CheckCost(under.cost+1, serial); !v.Breaks(claim.ID) {
			t.Errorf("%s: one message too many passes", a)
		}
		differs := func(moves int64) bool {
			v.Reset()
			under.outputs.Match(&under.replayed, under.cost, moves, &under.scenario, &v)
			return v.Breaks(reduce.SameOutputs.ID)
		}
		if differs(under.cost) || !differs(under.cost+1) {
			t.Errorf("%s: messages are not compared with moves", a)
		}
		under.outputs.Add(model.Output{Kind: model.Labelled, Label: &model.Label{Distances: []int32{1}}})
		under.replayed.Add(model.Output{Kind: model.Labelled, Label: &model.Label{Distances: []int32{2}}})
		if !differs(under.cost) {
			t.Errorf("%s: different labels pass", a)
		} else if told := v.Violations[0].Message; !strings.Contains(told, "entry 0 of its list of distances is 1, against 2") {
			t.Errorf("%s: the difference is not told: %s", a, told)
		}
	}
}
