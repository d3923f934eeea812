package reduce_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/turnstile/dist"
	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
	"example.com/turnstile/reduce"
)

// Each test spoils one thing in a true execution, and names the objection that it must draw.

func objects(t *testing.T, v *invariants.Verdict, words string) {
	t.Helper()
	if !slices.ContainsFunc(v.Violations, func(x invariants.Violation) bool { return strings.Contains(x.Message, words) }) {
		t.Errorf("want %q, got %v", words, v.Violations)
	}
}

func TestEachPartOfTheDataStructureIsCompared(t *testing.T) {
	for i, spoil := range []func(*model.Snapshot){
		func(s *model.Snapshot) { s.Issued++ },
		func(s *model.Snapshot) { s.Nodes[5].Rejecting = true },
		func(s *model.Snapshot) { s.Mobile = append(s.Mobile, model.MobilePackage{Node: 1}) },
		func(s *model.Snapshot) { s.Static = append(s.Static, model.StaticPackage{Node: 1, Permits: 1}) },
	} {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			x := twoRequests()
			spoil(&x.final)
			x.match([]int32{0, 1})
			objects(t, &x.verdict, "final data structures differ")
			reduce.CheckSomeOrder(&x.history, &x.final, &x.verdict)
			objects(t, &x.verdict, "none of the 2 orders")
		})
	}
}

func TestNothingIsLeftOut(t *testing.T) {
	x := twoRequests()
	x.match([]int32{0})
	objects(t, &x.verdict, "has 1 requests, but 2")

	x = twoRequests()
	x.history.Observe(model.Event{What: model.What{Kind: model.Left}, Request: 1})
	x.match([]int32{0, 1})
	objects(t, &x.verdict, "number 2 in the serial order, differs")
}

// Lemma B.3 speaks only of the data structure, so a wrong answer alone does not refute it.
func TestAWrongAnswerBreaksOnlyTheReduction(t *testing.T) {
	x := twoRequests()
	x.history.Observe(model.Event{What: model.What{Kind: model.Answered, Answer: model.Void}, Request: 1})
	if reduce.CheckSomeOrder(&x.history, &x.final, &x.verdict); x.verdict.Failed() || x.match([]int32{0, 1}) {
		t.Error(x.verdict.Violations)
	}
}

func TestEveryQuietMomentIsAudited(t *testing.T) {
	x := &execution{run: twoRequests().run}
	x.history.Reset(x.run.Scenario, x.run.Scenario.Span())
	x.system.Reset(x.run.Scenario, dist.Options{Observe: x.history.Observe, Manual: true})
	for request := range int32(2) {
		x.system.Submit(request)
		x.system.Network().Drain(x.system.StepLimit())
		x.history.Quiet(func(s *model.Snapshot) { x.system.Snapshot(s); s.Issued += int64(request) })
	}
	x.system.Snapshot(&x.final)
	x.match([]int32{0, 1})
	objects(t, &x.verdict, "the root has issued 3")
}

// The engine is right, so here the checker is told of something that never happened.
func TestSerialRunsEveryCheck(t *testing.T) {
	for words, c := range map[string]struct {
		lie    model.Event
		finish bool
	}{
		"are stuck in packages": {model.Event{What: model.What{Kind: model.Issued, Level: 3}, Count: 8}, false},
		"the root has issued":   {model.Event{What: model.What{Kind: model.Issued}, Count: 1}, true},
		"the moves are counted": {model.Event{What: model.What{Kind: model.Answered, Answer: model.Rejected}}, true},
	} {
		x := twoRequests()
		x.serial.Reset(x.run.Scenario, x.run.Scenario.Span(), "", &x.verdict)
		x.serial.Structure.Observe(c.lie)
		if x.serial.Serve(0); c.finish {
			x.serial.Finish()
		}
		objects(t, &x.verdict, words)
	}
}

func TestTheSerialOrderMustBeAScenario(t *testing.T) {
	x := execute(&model.Run{Scenario: &model.Scenario{U: 2, W: 1, Parents: []model.NodeID{-1}, Requests: []model.Request{{Op: model.AddLeaf, Node: 1}, {At: 1}}}})
	order := []int32{1, 0} // the first is refused, so the second is void in either place
	if !x.match(order) {
		t.Fatal(x.verdict.Violations)
	}
	new(reduce.Rerun).Check(&x.system, &x.serial, order, "", &x.final, x.system.Messages())
	objects(t, &x.verdict, "before the request that creates its node")
}

func TestASerialReplayMustFallQuiet(t *testing.T) {
	x, order := twoRequests(), []int32{0, 1}
	x.match(order)
	x.run.Scenario.Parents[4] = 5 // the first agent climbs in a circle
	new(reduce.Rerun).Check(&x.system, &x.serial, order, "", &x.final, x.system.Messages())
	objects(t, &x.verdict, "never falls quiet")
}

func TestOperationsAreComparedWhole(t *testing.T) {
	x := twoRequests()
	operations := slices.Concat(x.history.Operations(0), x.history.Operations(1))
	operations[0].Node++
	x.history.Reset(x.run.Scenario, x.run.Scenario.Span())
	for _, e := range operations {
		x.history.Observe(e)
	}
	x.match([]int32{0, 1})
	objects(t, &x.verdict, "number 1 in the serial order, differs")
}
