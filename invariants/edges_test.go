package invariants_test

import (
	"slices"
	"strings"
	"testing"

	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
)

// These stories are false by the least amount, and in one way only. Each names the objection that
// it must draw, so that a check cannot hide behind another of the same claim.

func expectWords(t *testing.T, name string, v *invariants.Verdict, words string) {
	t.Helper()
	if words == "" && v.Failed() || words != "" && !slices.ContainsFunc(v.Violations, func(x invariants.Violation) bool { return strings.Contains(x.Message, words) }) {
		t.Errorf("%s: want %q, got %v", name, words, v.Violations)
	}
}

func follow(s *model.Scenario, events ...model.Event) (*invariants.Structure, *invariants.Verdict) {
	checker, v := new(invariants.Structure), new(invariants.Verdict)
	checker.Reset(s, s.Span(), "", v)
	for _, e := range events {
		if checker.Observe(e); e.Kind == model.Answered {
			checker.AfterRequest(e.Request, e.Answer)
		}
	}
	return checker, v
}

func TestStructureAtItsEdges(t *testing.T) {
	scenario := func(kind model.Controller, m, w int64) *model.Scenario {
		return &model.Scenario{Controller: kind, M: m, W: w, U: 4, Parents: path(4), Requests: []model.Request{{Op: model.Remove, At: 3}}}
	}
	issue, grant := parcel(model.Issued, 0, 0, 0, 1), answer(0, model.Granted)
	counted := issue
	counted.Account = model.Changes
	changeover := func(nodes model.NodeID, unused int64) model.Event {
		return parcel(model.Changeover, 0, nodes, 0, unused)
	}
	for name, c := range map[string]struct {
		scenario *model.Scenario
		events   []model.Event
		words    string
	}{
		"a true changeover":           {scenario(model.Iterated, 2, 0), []model.Event{issue, grant, changeover(3, 1)}, ""},
		"a node too many":             {scenario(model.Iterated, 2, 0), []model.Event{issue, grant, changeover(4, 1)}, "a changeover counts"},
		"a permit too few":            {scenario(model.Iterated, 2, 0), []model.Event{issue, grant, changeover(3, 0)}, "a changeover counts"},
		"a changeover for a reject":   {scenario(model.Iterated, 2, 1), []model.Event{issue, grant, changeover(3, 1)}, "not a reject"},
		"a reject for a changeover":   {scenario(model.Iterated, 2, 0), []model.Event{answer(0, model.Rejected)}, "ends in a reject"},
		"a changeover a permit early": {scenario(model.Iterated, 2, 0), []model.Event{changeover(4, 2)}, "ends with 2 of its 2"},
		"Issued is M+1":               {scenario(model.Basic, 1, 1), []model.Event{issue, issue}, "makes 2 of 1"},
		"one permit is stuck":         {scenario(model.Basic, 2, 1), []model.Event{issue, issue, grant}, "1 permits are stuck"},
		"one change permit is stuck":  {scenario(model.Adaptive, 2, 1), []model.Event{counted, counted, issue, grant}, "1 changes are stuck"},
	} {
		_, v := follow(c.scenario, c.events...)
		expectWords(t, name, v, c.words)
	}

	s := scenario(model.Basic, 4, 1)
	s.Phi = 2
	for words, static := range map[string][]model.StaticPackage{
		"":                        {{Node: 2, Permits: 1}},
		"0 are in packages":       nil,
		"holds -1 static":         {{Node: 1, Permits: -1}, {Node: 2, Permits: 2}},
		"that no request can use": {{Node: 3, Permits: 1}},
	} {
		checker, v := follow(s, parcel(model.Issued, 0, 0, 0, 2), grant)
		checker.Audit(&model.Snapshot{Issued: 2, Static: static})
		expectWords(t, "an audit", v, words)
	}
	if checker, _ := follow(scenario(model.Basic, 9, 3)); checker.Waste() != 3 {
		t.Errorf("with the paper's constants %d permits may be wasted, not W", checker.Waste())
	}
}

func TestADomainMayNotSkipANode(t *testing.T) {
	checker, v := follow(&model.Scenario{M: 4, W: 1, U: 9, Psi: 2, Parents: path(9), Requests: []model.Request{{At: 8}}}, parcel(model.Left, 0, 2, 1, 0))
	final := new(model.Snapshot)
	for _, parent := range path(9) {
		final.Nodes = append(final.Nodes, model.Place{Parent: parent})
	}
	final.Nodes[4].Parent = 2 // the domain is 3 and 4
	checker.Audit(final)
	expect(t, "a short cut to the host", v, invariants.DomainPath)
}

func TestCostsAtTheirEdges(t *testing.T) {
	// A leaf is added at the root of a path of 3, and then a request is rejected.
	s := &model.Scenario{M: 1, W: 1, U: 4, Parents: path(3), Requests: []model.Request{{Op: model.AddLeaf, Node: 3}, {}}}
	moves, sent := model.Moves{Reject: 3}, model.Messages{Agent: 12, Wave: 3, Handshake: 2}
	for words, change := range map[string]func(*model.Moves, *model.Messages){
		"":                          func(*model.Moves, *model.Messages) {},
		"the moves are counted":     func(m *model.Moves, _ *model.Messages) { m.Reject-- },
		"messages: 16, over":        func(_ *model.Moves, m *model.Messages) { m.Agent++ },
		"handshake messages: 3, ov": func(_ *model.Moves, m *model.Messages) { m.Handshake++ },
	} {
		checker, v := follow(s, parcel(model.Issued, 0, 0, 0, 1), answer(0, model.Granted), answer(1, model.Rejected))
		moves, sent := moves, sent
		change(&moves, &sent)
		checker.CheckMoves(moves)
		checker.CheckMessages(sent, moves)
		expectWords(t, "costs", v, words)
	}
}

func TestRealTimeLooksPastTheFirstGrant(t *testing.T) {
	var checker invariants.Answers
	v := new(invariants.Verdict)
	checker.Reset(&model.Scenario{M: 3, Parents: path(1), Requests: make([]model.Request, 3)}, v)
	for i := range int32(3) {
		checker.Observe(event(model.Arrived, i, 0))
		checker.Observe(answer(i, model.Granted))
	}
	checker.KeepsRealTime([]int32{0, 2, 1})
	expect(t, "the last two change places", v, invariants.RealTime)
}

func TestEachOperationNeedsTheLock(t *testing.T) {
	for kind := model.Issued; kind <= model.HandedStatic; kind++ {
		var checker invariants.Locks
		v := new(invariants.Verdict)
		checker.Reset(&model.Scenario{Parents: path(1), Requests: make([]model.Request, 1)}, 1, v)
		checker.Observe(event(kind, 0, 0))
		expectWords(t, "an operation", v, "without holding its lock")
	}
}

func TestSizesFire(t *testing.T) {
	var checker invariants.Sizes
	v := new(invariants.Verdict)
	checker.Reset(&model.Scenario{M: 1, Parents: path(2)}, 2, "", v)
	checker.Message(0, 36) // 12, three numbers up to 4n, and one up to M
	expect(t, "the longest message", v, nil)
	checker.Message(0, 37)
	checker.Memory(0, 1000)
	expect(t, "a long message", v, invariants.MessageBits)
	expect(t, "a large whiteboard", v, invariants.MemoryBits)
}
