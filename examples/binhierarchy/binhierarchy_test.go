package binhierarchy

import (
	"math/bits"
	"testing"

	"example.com/turnstile/model"
	"example.com/turnstile/properties"
	"example.com/turnstile/properties/blackbox"
)

func TestController(t *testing.T) {
	blackbox.Check(t, Controller, blackbox.Options{Runs: 1000})
}

// Generated scenarios seldom make bins both large and scarce. These do: every node of a broom or a
// path draws once, which strands what it can, and then the root asks until it is refused.
func TestWasteWithLargeBins(t *testing.T) {
	const nodes = 200
	var worst float64
	for _, handle := range []int{1, 2, 4, 8, 9, 32, 33, 128, nodes} {
		for _, w := range []int64{0, 50, nodes, 8 * nodes, 32 * nodes} {
			s := &model.Scenario{M: w + 2*nodes, W: w, U: nodes}
			for v := range nodes {
				s.Parents = append(s.Parents, model.NodeID(min(v, handle)-1))
				s.Requests = append(s.Requests, model.Request{At: model.NodeID(nodes - 1 - v)})
			}
			s.Requests = append(s.Requests, make([]model.Request, s.M)...)
			story := properties.Tell(Controller.Protocol(), &model.Run{Scenario: s, Schedule: model.Schedule{Scheduler: model.Replay}})
			if story.Verdict.Failed() {
				t.Fatal(story)
			}
			for _, c := range story.Verdict.Costs {
				if c.Claim == "liveness" {
					worst = max(worst, c.Ratio())
				}
			}
		}
	}
	if t.Logf("at worst %.0f%% of W was stranded", 100*worst); worst == 0 {
		t.Error("no permit was ever stranded")
	}
}

func TestSupervisorIsNearestOfNextLevel(t *testing.T) {
	for depth := 1; depth < 300; depth++ {
		for _, level := range []int{local, bits.TrailingZeros(uint(depth))} {
			want := depth
			for want > 0 && bits.TrailingZeros(uint(want)) != level+1 {
				want--
			}
			if got := max(depth-toSupervisor(depth, level), 0); got != want {
				t.Errorf("level %d at depth %d: the supervisor is at depth %d, want %d", level, depth, got, want)
			}
		}
	}
}
