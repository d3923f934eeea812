package apps

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/turnstile/invariants"
	checks "example.com/turnstile/invariants/apps"
	"example.com/turnstile/model"
	"example.com/turnstile/properties/trial"
)

func draw(a model.Application, i uint64) *model.Run {
	run := &model.Run{Protocol: string(a), Schedule: model.Schedule{Scheduler: model.Seeded[i%uint64(len(model.Seeded))], Seed: i}}
	generate(run, a, rand.New(rand.NewPCG(i, 3)), trial.Size{})
	return run
}

// TestClaimsC1AndC2 leaves each scheme's labels as they are between rebuilds, under each kind of
// removal. C.2 promises nothing for internal nodes, and the last two rows show that it could not.
func TestClaimsC1AndC2(t *testing.T) {
	for _, c := range []struct {
		scheme   model.Application
		reading  model.Reading
		internal bool
		broken   *invariants.Claim
	}{
		{model.Ancestry, "", false, nil},
		{model.Ancestry, "", true, nil},
		{model.Routing, model.A1, false, nil},
		{model.Routing, model.A1, true, checks.RoutingQuery},
		{model.Distance, "", false, nil},
		{model.NCA, "", false, nil},
		{model.Distance, "", true, checks.DistanceQuery},
		{model.NCA, "", true, checks.NCAQuery},
	} {
		under, broken, removals := newTrial(c.scheme), false, 0
		under.terms = func(model.Factor) model.Terms { return model.Terms{LeavesOnly: !c.internal} }
		for i := uint64(0); i < 200 && !broken; i++ {
			var v invariants.Verdict
			run := draw(model.Ancestry, i)
			if run.Reading = c.reading; c.scheme == model.Distance {
				run = draw(c.scheme, i)
			}
			trial.Execute(under, run, trial.Options{}, &v)
			if broken = c.broken != nil && v.Breaks(c.broken.ID); c.broken == nil && v.Failed() {
				t.Fatalf("%s, run %d: %v", c.scheme, i, v.Violations)
			}
			for m := range v.Marks.All() {
				if strings.Contains(m.String(), "removed under labels") && c.internal != strings.Contains(m.String(), "leaf") {
					removals++
				}
			}
		}
		if broken != (c.broken != nil) || !broken && removals < 40 {
			t.Errorf("%s, internal nodes %t: broken is %t after %d runs with such removals", c.scheme, c.internal, broken, removals)
		}
	}
}

func path(n int, requests ...model.Request) *model.Scenario {
	s := &model.Scenario{M: 1 << 40, W: 1 << 39, Requests: requests}
	for v := range model.NodeID(n) {
		s.Parents = append(s.Parents, v-1)
	}
	return s
}

func outcome(t *testing.T, a model.Application, run *model.Run, sequential bool) Outcome {
	t.Helper()
	var v invariants.Verdict
	under := newTrial(a)
	run.Sequential = sequential
	if trial.Execute(under, run, trial.Options{}, &v); v.Failed() {
		t.Fatalf("%s: %v", a, v.Violations)
	}
	return under.Result().(*Result).Application
}

func TestLabelsShrinkWithTheNetwork(t *testing.T) {
	const n = 256
	for _, a := range []model.Application{model.Ancestry, model.Routing, model.NCA, model.Distance} {
		s := path(n)
		before := *outcome(t, a, &model.Run{Scenario: s}, true).LabelBits
		for v := model.NodeID(n - 1); v > 1; v-- {
			s.Requests = append(s.Requests, model.Request{Op: model.Remove, At: v})
		}
		if after := *outcome(t, a, &model.Run{Scenario: s}, true).LabelBits; before < 16 || after > before/4 {
			t.Errorf("%s: labels go from %d bits to %d", a, before, after)
		}
	}
}

// Token collection must not pay for each event: that is the point of a controller.
func TestTokensCostLittle(t *testing.T) {
	messages := func(events int) int64 {
		var v invariants.Verdict
		under, s := newTrial(model.Tokens), path(50, slices.Repeat([]model.Request{{At: 49}}, events)...)
		if trial.Execute(under, &model.Run{Scenario: s}, trial.Options{Sampled: true}, &v); v.Failed() {
			t.Fatal(v.Violations)
		}
		return under.Result().(*Result).Messages
	}
	if few, many := messages(10_000), messages(100_000); many > 2*few {
		t.Errorf("ten times the events take %d messages in place of %d", many, few)
	}
}

// A star's routing table is long enough to be indexed.
func TestLongRoutingTable(t *testing.T) {
	const arms = 100
	s := path(1)
	for i := range model.NodeID(arms) {
		s.Parents = append(s.Parents, 0, 3*i+1, 3*i+1)
		s.Requests = append(s.Requests, model.Request{Op: model.Remove, At: 3*i + 1},
			model.Request{Op: model.AddInternal, Child: 3*i + 2, Node: 3*arms + 1 + i}, model.Request{Op: model.Remove, At: 3*i + 3})
	}
	for _, scheduler := range []model.Scheduler{model.Replay, model.Random} {
		if o := outcome(t, model.Routing, &model.Run{Scenario: s, Schedule: model.Schedule{Scheduler: scheduler}}, false); o.Iterations < 2 {
			t.Errorf("%+v", o)
		}
	}
}

func TestSequentialForms(t *testing.T) {
	for _, a := range model.Applications {
		for i := range uint64(100) {
			outcome(t, a, draw(a, i), true)
		}
	}
}

func TestBadInput(t *testing.T) {
	ring := path(3, model.Request{Op: model.Remove, At: 2})
	ring.Edges = [][2]model.NodeID{{0, 2}}
	for want, run := range map[string]*model.Run{
		"has a non-tree edge":  {Protocol: "distance", Scenario: ring},
		"can change distances": {Protocol: "distance", Scenario: path(2, model.Request{Op: model.AddInternal, Child: 1, Node: 2})},
		"the limit is":         {Protocol: "distance", Scenario: path(2001)},
		"must be from 1.0":     {Protocol: "estimate", Scenario: path(1), Beta: 1},
		"takes no beta":        {Protocol: "names", Scenario: path(1), Beta: 2},
		"runs on a scenario":   {Protocol: "tokens"},
	} {
		if err := Protocol(model.Application(run.Protocol)).Accepts(run); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want an error with %q, got %v", want, err)
		}
	}
}

func TestDocumentedScenario(t *testing.T) {
	s, err := model.LoadScenario("../../testdata/scenarios/shrinking.json")
	if err != nil {
		t.Fatal(err)
	}
	for _, a := range model.Applications {
		if o := outcome(t, a, &model.Run{Scenario: s}, true); o.Nodes != 5 || o.Iterations < 2 {
			t.Errorf("%+v", o)
		}
	}
}

// The map may be overtaken by the token that should follow it. Labels are then wrong, and the
// checker must say so.
func TestDistanceLabelsNeedFIFO(t *testing.T) {
	under, wrong := newTrial(model.Distance), 0
	for i := range uint64(300) {
		var v invariants.Verdict
		run := draw(model.Distance, i)
		run.Schedule.Reorder = true
		trial.Execute(under, run, trial.Options{}, &v)
		for _, x := range v.Violations {
			if strings.Contains(x.Message, "runtime error") {
				t.Fatalf("run %d: %v", i, x)
			} else if x.Claim == checks.DistanceQuery.ID && strings.Contains(x.Message, "has no distance") {
				wrong++
			}
		}
	}
	if wrong == 0 {
		t.Error("no label lacked a distance")
	}
}
