package reduce_test

import (
	"strings"
	"testing"

	"example.com/turnstile/dist"
	"example.com/turnstile/dist/network"
	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
	"example.com/turnstile/properties"
	"example.com/turnstile/properties/trial"
	"example.com/turnstile/reduce"
)

// execution is a finished distributed run.
type execution struct {
	run     *model.Run
	system  dist.System
	history reduce.History
	final   model.Snapshot
	serial  reduce.Serial
	verdict invariants.Verdict
}

func execute(run *model.Run) *execution {
	x := &execution{run: run}
	x.history.Reset(run.Scenario, run.Scenario.Span())
	x.system.Reset(run.Scenario, dist.Options{Network: network.Options{Schedule: run.Schedule}, Reading: run.Reading, Observe: x.history.Observe})
	x.system.Network().Drain(x.system.StepLimit())
	x.system.Snapshot(&x.final)
	return x
}

func (x *execution) match(order []int32) bool {
	x.serial.Reset(x.run.Scenario, x.run.Scenario.Span(), "", &x.verdict)
	return x.serial.Match(&x.history, order, &x.final)
}

// Where the sort finds an order, so must brute force; where brute force finds none, nor may the sort.
func TestSortAgainstBruteForce(t *testing.T) {
	var reordered, refuted int
	for _, c := range []struct {
		protocol string
		reading  model.Reading
	}{{"basic", ""}, {"adaptive", ""}, {"basic", model.D4}} {
		p, _ := properties.Lookup(c.protocol)
		campaign := properties.Campaign{Protocol: p, Reading: c.reading, Seed: 1, Size: trial.Size{Nodes: 3, Requests: 5}}
		for number := range int64(4000) {
			x := execute(campaign.Case(number))
			order := x.history.Order(nil, "")
			sorted := x.match(order)
			var search invariants.Verdict
			reduce.CheckSomeOrder(&x.history, &x.final, &search)
			if sorted && search.Failed() || !sorted && c.reading == "" {
				t.Fatalf("%v, run %d: the sort says %v, brute force %v", c, number, x.verdict.Violations, search.Violations)
			}
			if search.Failed() {
				refuted++
			} else if sorted && !x.match(x.history.Order(nil, model.D3)) {
				reordered++
			}
		}
	}
	if reordered < 20 || refuted == 0 {
		t.Errorf("%d runs needed more than the order of their answers, and %d had no order", reordered, refuted)
	}
}

// The order, read as a scenario, must not name a node before the request that creates it.
func TestAVoidRequestFollowsTheRefusalOfTheNodeItNames(t *testing.T) {
	s := &model.Scenario{W: 1, U: 2, Parents: []model.NodeID{model.None},
		Requests: []model.Request{{Op: model.AddLeaf, Node: 1}, {Op: model.AddEdge, At: 2, To: 1}}}
	x := execute(&model.Run{Scenario: s})
	order := x.history.Order(nil, "")
	if x.history.Answer(1) != model.Void || order[0] != 0 || !x.match(order) {
		t.Errorf("answer %v, order %v, violations %v", x.history.Answer(1), order, x.verdict.Violations)
	}
}

func twoRequests() *execution {
	return execute(&model.Run{Schedule: model.Schedule{Scheduler: model.Replay}, Scenario: &model.Scenario{
		M: 9, W: 1, U: 6, Psi: 2, Phi: 1, Parents: []model.NodeID{-1, 0, 1, 2, 3, 4}, Requests: []model.Request{{At: 5}, {At: 4}}}})
}

func TestMismatchNamesTheFirstRequestAndShowsADiff(t *testing.T) {
	x := twoRequests()
	if x.match([]int32{1, 0}) || !x.verdict.Breaks(reduce.Serializable.ID) {
		t.Fatal("a wrong order matches")
	}
	for _, want := range []string{"request 1 (event at 4), number 1", "- \ts\"the root issues a level-0", "+ \ts\"takes a level-0 package from the filler 2"} {
		if got := x.verdict.Violations[0].Message; !strings.Contains(got, want) {
			t.Errorf("no %q in\n%s", want, got)
		}
	}
	x = twoRequests()
	if x.final.Nodes[3].Parent = 0; x.match([]int32{0, 1}) || !strings.Contains(x.verdict.Violations[0].Message, "final data structures") {
		t.Errorf("a wrong tree matches: %v", x.verdict.Violations)
	}
}

func TestQuietMomentsAreAudited(t *testing.T) {
	x := twoRequests()
	x.history.Quiet(func(s *model.Snapshot) { x.system.Snapshot(s); s.Issued++ })
	if x.match([]int32{0, 1}); !x.verdict.Breaks(invariants.Conservation.ID) {
		t.Errorf("a false checkpoint passes: %v", x.verdict.Violations)
	}
}

func TestRerunFires(t *testing.T) {
	for name, c := range map[string]struct {
		reading model.Reading
		tamper  func(*model.Snapshot, *model.Messages)
		claim   *invariants.Claim
	}{
		"untouched":        {"", func(*model.Snapshot, *model.Messages) {}, nil},
		"other state":      {"", func(s *model.Snapshot, _ *model.Messages) { s.Issued++ }, reduce.SerialReplay},
		"more messages":    {"", func(_ *model.Snapshot, m *model.Messages) { m.Agent++ }, reduce.SerialReplay},
		"fewer messages":   {"", func(_ *model.Snapshot, m *model.Messages) { m.Agent-- }, reduce.SerialReplay},
		"other operations": {model.D1, func(*model.Snapshot, *model.Messages) {}, reduce.SameOperations},
	} {
		x := execute(&model.Run{Scenario: &model.Scenario{M: 2, W: 1, U: 1, Parents: []model.NodeID{-1}, Requests: make([]model.Request, 2)}})
		order, sent := []int32{0, 1}, x.system.Messages()
		x.match(order)
		c.tamper(&x.final, &sent)
		new(reduce.Rerun).Check(&x.system, &x.serial, order, c.reading, &x.final, sent)
		if c.claim == nil && x.verdict.Failed() || c.claim != nil && !x.verdict.Breaks(c.claim.ID) {
			t.Errorf("%s: want %v, got %v", name, c.claim, x.verdict.Violations)
		}
	}
}
