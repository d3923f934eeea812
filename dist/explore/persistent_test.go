package explore_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"testing"

	"example.com/turnstile/dist/explore"
	"example.com/turnstile/dist/network"
	"example.com/turnstile/model"
)

// start runs a random protocol on s. A message is a time to live, and most rules keep a node's
// state, so that some steps commute and others do not.
func (s *toy) start(seed uint64, schedule model.Schedule, note func(model.NodeID)) {
	s.sums, s.order = [4]number{}, nil
	s.Reset(20, network.ReceiverFunc[number](func(_ *network.Net[number], e *network.Envelope[number]) {
		at, ttl := e.To, e.Msg
		r := rand.New(rand.NewPCG(seed, uint64(at)<<16|uint64(s.sums[at])<<8|uint64(ttl)))
		if r.IntN(3) == 0 {
			s.sums[at] = number(r.IntN(3))
		}
		if r.IntN(8) == 0 {
			note(at)
		}
		for range min(int(ttl), []int{0, 1, 1, 2}[r.IntN(4)]) {
			to := model.NodeID(r.IntN(4))
			s.Send(network.Link(4+4*at+to), to, ttl-1)
		}
	}), network.Options{Schedule: schedule})
	for v := range model.NodeID(3) {
		s.Post(network.Link(v), v, new(number(2)))
	}
}

func TestRandomProtocolsLoseNoFinalState(t *testing.T) {
	s, replayed := new(toy), new(toy)
	var states [2]int64
	racy := 0
	for seed := range uint64(400) {
		finals, reorder := [2]map[string]bool{{}, {}}, seed%4 == 0
		for i := range finals {
			s.start(seed, network.OnBench, func(v model.NodeID) {
				explore.Defer(&s.search.Journal, v, explore.Exclusive(1), func(v model.NodeID) { s.order = append(s.order, v) })
			})
			s.search.Run(t.Context(), s, explore.Options{Reorder: reorder, Unreduced: i == 1, Limit: 100, Failed: func() bool { return false }, Final: func() bool {
				replayed.start(seed, model.Schedule{Reorder: reorder}, func(v model.NodeID) { replayed.order = append(replayed.order, v) })
				for p := range s.search.Path {
					replayed.Deliver(replayed.Find(p))
				}
				finals[i][fmt.Sprint(replayed.sums, replayed.order, replayed.Steps())] = true
				return true
			}})
			states[i] += s.search.Counts().States
		}
		if !maps.Equal(finals[0], finals[1]) {
			t.Fatalf("seed %d: %d final states with the reduction, %d without", seed, len(finals[0]), len(finals[1]))
		}
		racy += min(len(finals[0])-1, 1)
	}
	if t.Logf("%d racy protocols, states %v", racy, states); racy < 200 || states[0] >= states[1] {
		t.Error("the protocols have too few races, or nothing was reduced")
	}
}
