package election

import (
	"testing"

	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
)

var (
	hellos = trace{}.and(6, event(model.Hello, 0, 0, 1, 0))
	// yoYo is a correct run on the triangle, which has one source.
	yoYo = hellos.and(1,
		event(model.BeganAsSource, 1, 0, -1, model.NoRoad),
		event(model.Yo, 1, 0, 1, 0), event(model.Yo, 1, 0, 2, 2), event(model.Yo, 1, 1, 2, 1),
		event(model.Retire, 1, 2, 1, 1), event(model.PruneYes, 1, 2, 0, 2), event(model.Retire, 1, 1, 0, 0),
		event(model.LearnedLeader, 2, 0, 0, model.NoRoad), event(model.Termination, 2, 0, 1, 0),
		event(model.LearnedLeader, 1, 1, 0, 0), event(model.Termination, 1, 1, 2, 1),
		event(model.LearnedLeader, 1, 2, 0, 1))
)

func checkYoYo(t trace, stop int32) *invariants.Verdict {
	c, v := new(YoYo), new(invariants.Verdict)
	c.Reset(triangle, triangle.Edges, "", v)
	c.Finish(nil, t.feed(c.Observe), stop)
	return v
}

func TestEachYoYoCheckFires(t *testing.T) {
	if v := checkYoYo(yoYo, 0); v.Failed() {
		t.Fatal(v.Violations)
	}
	// Road 2 turns round and road 1 does not, which leaves the cycle 0, 1, 2.
	cycle := trace{
		event(model.Yo, 1, 0, 1, 0), event(model.Yo, 1, 0, 2, 2), event(model.Yo, 1, 1, 2, 1),
		event(model.VoteYes, 1, 2, 1, 1), event(model.VoteNo, 1, 2, 0, 2), event(model.VoteYes, 1, 1, 0, 0),
		event(model.Yo, 2, 0, 1, 0), event(model.Yo, 2, 1, 2, 1), event(model.Yo, 2, 2, 0, 2),
	}
	for name, test := range map[string]struct {
		claim *invariants.Claim
		trace trace
		stop  int32
	}{
		"values go round a cycle":      {Acyclic, cycle, 0},
		"a value goes against a link":  {Acyclic, trace{event(model.Yo, 1, 1, 0, 0)}, 0},
		"a pruned link is used":        {Acyclic, yoYo.and(1, event(model.Yo, 2, 0, 2, 2)), 0},
		"a larger id wins":             {SmallestWins, yoYo.with(event(model.LearnedLeader, 1, 1, 1, model.NoRoad)), 0},
		"the smallest id is no source": {SmallestWins, hellos, 1},
		"a sink becomes a source":      {NoNewSource, yoYo.and(1, event(model.BeganAsSource, 2, 2, -1, model.NoRoad)), 0},
		"a NO is forgotten":            {NoPassedOn, append(cycle[:3:3], event(model.VoteNo, 1, 2, 1, 1), event(model.VoteYes, 1, 1, 0, 0)), 0},
		"a NO is forgotten in pruning": {NoPassedOn, append(cycle[:3:3], event(model.VoteNo, 1, 2, 1, 1), event(model.PruneYes, 1, 1, 0, 0)), 0},
		"a node retires after a NO":    {NoPassedOn, append(cycle[:3:3], event(model.VoteNo, 1, 2, 1, 1), event(model.Retire, 1, 1, 0, 0)), 0},
		"a rival is left":              {Iterations, hellos.and(1, event(model.BeganAsSource, 1, 1, -1, model.NoRoad)), 1},
		"one iteration too many":       {Iterations, yoYo.and(1, event(model.Yo, 2, 0, 1, 0)), 0},
		"a link carries two votes":     {IterationCost, yoYo.and(1, event(model.VoteYes, 1, 1, 0, 0)), 0},
		"a hello is repeated":          {IterationCost, yoYo.and(1, hellos[0]), 0},
		"the total is passed":          {YoYoCost, yoYo.and(1, hellos[0]), 0},
		"the total is passed, stopped": {YoYoCost, hellos.and(1, hellos[0]), 1},
		"a node is not told":           {OneLeader, yoYo.without(model.LearnedLeader, 2), 0},
	} {
		if v := checkYoYo(test.trace, test.stop); !v.Breaks(test.claim.ID) {
			t.Errorf("%s: %s holds; got %v", name, test.claim.ID, v.Violations)
		}
	}
}

func TestAllowanceFollowsFibonacci(t *testing.T) {
	for sources, want := range map[int32]int32{1: 0, 2: 1, 3: 2, 4: 2, 5: 3, 7: 3, 8: 4, 12: 4, 13: 5, model.MaxNodes: 34} {
		if got := allowance(sources, ""); got != want {
			t.Errorf("%d sources: %d iterations, want %d", sources, got, want)
		}
	}
}

func TestEvenOneLinkNeedsItsSource(t *testing.T) {
	c, v, pair := new(YoYo), new(invariants.Verdict), &model.Graph{Nodes: 2, Edges: triangle.Edges[:1]}
	c.Reset(pair, pair.Edges, "", v)
	if c.Finish(nil, hellos[:2].feed(c.Observe), 1); !v.Breaks(SmallestWins.ID) {
		t.Errorf("got %v", v.Violations)
	}
}
