package election

import (
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
)

// triangle has its edges in order, so they are roads 0, 1 and 2.
var triangle = &model.Graph{Nodes: 3, Edges: []model.Edge{{A: 0, B: 1, Weight: 1}, {A: 1, B: 2, Weight: 2}, {A: 0, B: 2, Weight: 3}}}

type trace []model.ElectionEvent

func event(act model.Act, level int32, node, peer model.NodeID, road model.Road) model.ElectionEvent {
	return model.ElectionEvent{Act: act, Level: level, Node: node, Way: model.Way{Peer: peer, Road: road}}
}

// feed gives t to a checker and counts its messages.
func (t trace) feed(observe func(model.ElectionEvent)) (messages int64) {
	for _, e := range t {
		if observe(e); e.Act.IsMessage() {
			messages++
		}
	}
	return messages
}

func (t trace) index(act model.Act, node model.NodeID) int {
	return slices.IndexFunc(t, func(e model.ElectionEvent) bool { return e.Act == act && e.Node == node })
}

// with replaces the first event of e's act and node.
func (t trace) with(e model.ElectionEvent) trace {
	t = slices.Clone(t)
	t[t.index(e.Act, e.Node)] = e
	return t
}

func (t trace) without(act model.Act, node model.NodeID) trace {
	i := t.index(act, node)
	return slices.Delete(slices.Clone(t), i, i+1)
}

func (t trace) and(times int, more ...model.ElectionEvent) trace {
	return slices.Concat(t, slices.Repeat(more, times))
}

// merger is a correct run on the triangle: 0 and 1 merge, and absorb 2.
var merger = trace{
	event(model.Chose, 1, 0, -1, 0), event(model.LetUsMerge, 1, 0, 1, 0),
	event(model.Chose, 1, 1, -1, 0), event(model.LetUsMerge, 1, 1, 0, 0),
	event(model.Chose, 1, 2, -1, 1), event(model.LetUsMerge, 1, 2, 1, 1),
	event(model.Joined, 2, 0, -1, 0), event(model.Outside, 2, 0, 2, 2),
	event(model.Joined, 2, 1, -1, 0), event(model.NewCitySearch, 2, 1, 2, 1),
	event(model.Joined, 2, 2, -1, 0), event(model.Internal, 2, 2, 0, 2),
	event(model.Minimum, 2, 2, 1, 1), event(model.Minimum, 2, 1, 0, 0),
	event(model.Chose, 2, 0, -1, model.NoRoad),
	event(model.LearnedLeader, 2, 0, 0, model.NoRoad), event(model.Termination, 2, 0, 1, 0),
	event(model.LearnedLeader, 2, 1, 0, 0), event(model.Termination, 2, 1, 2, 1),
	event(model.LearnedLeader, 2, 2, 0, 1),
}

func checkMerger(t trace, waits ...model.Wait) (*MegaMerger, *invariants.Verdict) {
	c, v := new(MegaMerger), new(invariants.Verdict)
	c.Reset(triangle, triangle.Edges, "", v)
	c.Finish(waits, t.feed(c.Observe))
	return c, v
}

func TestACorrectMergerPasses(t *testing.T) {
	c, v := checkMerger(merger)
	c.CompareWithGonum()
	if c.Took(23); v.Failed() {
		t.Error(v.Violations)
	}
	if c.Took(24); !v.Breaks(TimeBound.ID) { // 5 * 3 * log2 3 is 23.8
		t.Error("24 time units pass")
	}
}

func TestEachMegaMergerCheckFires(t *testing.T) {
	query := []model.ElectionEvent{event(model.Outside, 2, 0, 2, 2), event(model.External, 2, 2, 0, 2)}
	for name, test := range map[string]struct {
		claim *invariants.Claim
		trace trace
	}{
		"a longer road is chosen":      {ShortestRoad, merger.with(event(model.Chose, 1, 2, -1, 2))},
		"another road is used":         {ShortestRoad, merger.with(event(model.LetUsMerge, 1, 2, 0, 2))},
		"a city ends too early":        {ShortestRoad, merger.with(event(model.Chose, 1, 2, -1, model.NoRoad))},
		"a leader never decides":       {ShortestRoad, merger.without(model.Chose, 0).without(model.Chose, 0)},
		"external is not heard":        {AllCounted, merger.and(1, query...)},
		"a longer road is serviced":    {MinimumTree, merger.with(event(model.LearnedLeader, 2, 2, 0, 2))},
		"a level falls":                {LevelsRise, merger.and(1, event(model.Joined, 1, 2, -1, 0))},
		"a level stands still":         {LevelsRise, merger.and(1, event(model.Joined, 2, 2, -1, 0))},
		"a road takes three messages":  {InternalCost, merger.and(1, event(model.QueriesCrossed, 2, 2, 0, 2))},
		"a city is misnamed":           {LevelsRise, merger.with(event(model.Joined, 2, 2, -1, 1))},
		"rule 11 applies":              {NoRule11, merger.and(1, event(model.HigherCityWaits, 1, 2, 1, 1))},
		"a city is too small":          {CitySize, merger.without(model.Joined, 1).without(model.Joined, 2)},
		"a level is too high":          {LevelBound, merger.with(event(model.Joined, 3, 2, -1, 0))},
		"a district reports twice":     {MinimumCost, merger.and(1, event(model.Minimum, 2, 2, 1, 1))},
		"downtown reports":             {MinimumCost, merger.and(1, event(model.Minimum, 2, 0, 1, 0))},
		"a request is repeated":        {ForwardCost, merger.and(1, event(model.MergeOrder, 1, 2, 1, 1))},
		"a broadcast comes twice":      {BroadcastCost, merger.and(1, event(model.OutdatedCityNews, 2, 2, 1, 1))},
		"a level takes over 3n":        {LevelCost, merger.and(7, event(model.NewCity, 2, 1, 2, 1))},
		"a district finds two exits":   {ExternalCost, merger.and(2, event(model.FoundExternal, 2, 0, 2, 2))},
		"external takes over 2n":       {ExternalCost, merger.and(4, query...)},
		"a road is found internal too": {InternalCost, merger.and(1, event(model.Outside, 2, 2, 0, 2), event(model.Internal, 2, 0, 2, 2))},
		"termination is repeated":      {Termination, merger.and(1, event(model.Termination, 2, 1, 2, 1))},
		"the total is passed":          {TotalCost, merger.and(9, query...)},
		"a query has no answer":        {AllCounted, merger.and(1, query[0])},
		"a node is not told":           {OneLeader, merger.without(model.LearnedLeader, 2)},
		"a node is told twice":         {OneLeader, merger.and(1, merger[len(merger)-1])},
		"there are two leaders":        {OneLeader, merger.with(event(model.LearnedLeader, 2, 2, 2, model.NoRoad))},
		"a node mistakes the leader":   {OneLeader, merger.with(event(model.LearnedLeader, 2, 2, 1, 1))},
		"a parent is no neighbour":     {OneLeader, merger.with(event(model.LearnedLeader, 2, 2, 0, 0))},
		"the leader has a parent":      {OneLeader, merger.with(event(model.LearnedLeader, 2, 0, 0, 0))},
	} {
		if _, v := checkMerger(test.trace); !v.Breaks(test.claim.ID) {
			t.Errorf("%s: %s holds; got %v", name, test.claim.ID, v.Violations)
		}
	}
}

func TestGonumRefusesAnotherTree(t *testing.T) {
	for _, wrong := range []trace{merger.with(event(model.LearnedLeader, 2, 2, 0, 2)), merger.without(model.LearnedLeader, 2)} {
		c, v := checkMerger(wrong)
		v.Reset()
		if c.CompareWithGonum(); !v.Breaks(MinimumTree.ID) {
			t.Errorf("%v passes", c.Tree())
		}
	}
}

func TestADeadlockSaysWhoWaitsForWhom(t *testing.T) {
	_, v := checkMerger(nil, model.Wait{Node: 0, For: 2, Why: "a"}, model.Wait{Node: 1, For: 0, Why: "b"}, model.Wait{Node: 2, For: 0, Why: "c"})
	if _, v := checkMerger(merger, model.Wait{Node: 0, For: 2}); !v.Breaks(NoDeadlock.ID) {
		t.Error("a single wait passes")
	}
	want := "0 waits for 2 (a); 2 waits for 0 (c); others waiting: 1"
	if len(v.Violations) != 1 || v.Violations[0].Claim != NoDeadlock.ID || v.Violations[0].Message != want {
		t.Errorf("got %v, want %s", v.Violations, want)
	}
}

func TestTheFastForestIsGonums(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	var f forest
	for range 500 {
		g, density, weights := &model.Graph{Nodes: 1 + r.IntN(30)}, r.Float64()/2, 1+r.IntN(50)
		for b := range model.NodeID(g.Nodes) {
			for a := range b {
				if r.Float64() < density {
					g.Edges = append(g.Edges, model.Edge{A: a, B: b, Weight: float64(r.IntN(weights) - 2)})
				}
			}
		}
		f.reset(g.Nodes, g.Roads(new([]model.Edge)))
		want := gonumForest(g)
		for i, e := range f.roads {
			if f.inTree[i] != want.HasEdgeBetween(int64(e.A), int64(e.B)) || f.component[e.A] != f.component[e.B] {
				t.Fatalf("edge %v of %v", e, g)
			}
		}
	}
}
