package election

import (
	"strings"
	"testing"

	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
)

func TestEachCheckOfDecisionsFires(t *testing.T) {
	for _, c := range []struct {
		leaders []model.NodeID // as node 0 learns them
		roads   []model.Road
		words   string
	}{
		{[]model.NodeID{1, 1}, []model.Road{0, 1}, ""},
		{[]model.NodeID{3}, []model.Road{0, 1}, "no node of its component"},
		{[]model.NodeID{1, 2}, []model.Road{0, 1}, "and later"},
		{nil, []model.Road{0, 1, 2}, "closes a cycle"},
		{nil, []model.Road{0}, "do not join"},
		{nil, []model.Road{0, 2}, "where a minimum tree has"},
	} {
		d, v := new(Decisions), new(invariants.Verdict)
		d.Reset(triangle, triangle.Edges, v)
		for _, leader := range c.leaders {
			d.Learn(0, leader)
		}
		for _, r := range c.roads {
			d.Choose(r)
		}
		if d.Minimum(); v.Failed() != (c.words != "") || v.Failed() && !strings.Contains(v.Violations[0].Message, c.words) {
			t.Errorf("want %q, got %v", c.words, v.Violations)
		}
	}
}

// Only the sum over all roads sees that, as written, the tree's roads are allowed no query (G5).
func TestQueriesOnTheTreeAreSummed(t *testing.T) {
	c, v := new(MegaMerger), new(invariants.Verdict)
	c.Reset(triangle, triangle.Edges, model.G5, v)
	c.Finish(nil, merger.and(1, event(model.Outside, 2, 1, 2, 1), event(model.Internal, 2, 2, 1, 1)).feed(c.Observe))
	if !v.Breaks(InternalCost.ID) {
		t.Errorf("got %v", v.Violations)
	}
}
