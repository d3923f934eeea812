package reduce

import (
	"testing"

	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
)

func TestHopsPinTheMoves(t *testing.T) {
	s := &model.Scenario{Parents: []model.NodeID{-1}, Requests: make([]model.Request, 1)}
	for hops, allowed := range map[int64]bool{18: false, 19: true, 23: true, 24: false} {
		r := Serial{scenario: s, verdict: new(invariants.Verdict), operations: []model.Event{{What: model.What{Kind: model.Issued}}}}
		if r.checkHops(0, hops, model.Moves{Permit: 2}, model.Moves{Permit: 7}); r.verdict.Failed() == allowed {
			t.Errorf("%d hops for 5 moves: %v", hops, r.verdict.Violations)
		}
	}
}
