package apps

import (
	"slices"
	"strings"
	"testing"

	"example.com/turnstile/invariants"
	checks "example.com/turnstile/invariants/apps"
	"example.com/turnstile/model"
)

// These objections share their claims with others, so each is named by its words.
func TestEachObjectionFiresOnItsOwn(t *testing.T) {
	name := func(v model.NodeID, name int64) model.Output {
		return model.Output{Kind: model.Named, Node: v, Value: name}
	}
	label := func(v model.NodeID, slot int64) model.Output {
		return model.Output{Kind: model.Labelled, Node: v, Value: slot, Label: &model.Label{Interval: model.Interval{First: int32(v), Last: 1}}}
	}
	for words, c := range map[string]struct {
		a       model.Application
		outputs []model.Output
		rebuild []model.Output // after a changeover
		cost    int64
	}{
		"takes the name 0":   {a: model.Names, outputs: []model.Output{name(0, 0)}},
		"greatest name is 9": {a: model.Names, outputs: []model.Output{name(0, 9)}},
		"estimate is -1":     {a: model.Estimate, outputs: []model.Output{{Kind: model.Estimated, Value: -1}}},
		"nodes 0 and 1 have no labels": {a: model.Ancestry, outputs: []model.Output{label(0, 0), label(1, 0)},
			rebuild: []model.Output{label(0, 1), {Kind: model.Labelled}}},
		"which node 0 has":                {a: model.Names, outputs: []model.Output{name(0, 1), name(1, 1)}},
		"no labels from the same rebuild": {a: model.Ancestry, outputs: []model.Output{label(0, 0), label(1, 1)}},
		"amortized":                       {a: model.Ancestry, cost: 5},
	} {
		var (
			checker checks.Checker
			serial  invariants.Structure
			v       invariants.Verdict
		)
		s := &model.Scenario{M: 1, Parents: []model.NodeID{model.None, 0}}
		checker.Reset(c.a, s, 2, true, &v)
		serial.Reset(s, 2, "", &v)
		for _, o := range c.outputs {
			checker.Output(o)
		}
		checker.Observe(model.Event{What: model.What{Kind: model.Changeover}})
		for _, o := range c.rebuild {
			checker.Output(o)
		}
		if c.cost > 0 { // changeovers that the serial execution has no reason for pass the first bound
			checker.Observe(model.Event{What: model.What{Kind: model.Changeover}})
			checker.CheckCost(c.cost, &serial)
		}
		if !slices.ContainsFunc(v.Violations, func(x invariants.Violation) bool { return strings.Contains(x.Message, words) }) {
			t.Errorf("want %q, got %v", words, v.Violations)
		}
	}
}
