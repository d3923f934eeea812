package dist_test

import (
	"testing"

	"example.com/turnstile/dist"
	"example.com/turnstile/dist/network"
	"example.com/turnstile/model"
	"example.com/turnstile/seq"
)

// spine runs the family of erratum D11 with the paper's constants: k leaves, each with a waiting
// agent, hang from a spine of k nodes, which is removed from the bottom up. Each remover arrives
// while the one before holds its node, and so is ahead of the leaves' agents.
func spine(kind model.Controller, k int32) (redirects, messages, moves int64) {
	n := int64(2*k + 1)
	s := &model.Scenario{M: 4 * n, W: 2 * n, U: n, Controller: kind, Parents: []model.NodeID{model.None}}
	for v := range model.NodeID(k) { // request v removes node k-v
		s.Parents = append(s.Parents, v)
		s.Requests = append(s.Requests, model.Request{Op: model.Remove, At: model.NodeID(k) - v})
	}
	for range k {
		s.Requests = append(s.Requests, model.Request{At: model.NodeID(len(s.Parents))})
		s.Parents = append(s.Parents, model.NodeID(k))
	}
	var system dist.System
	serial, next := seq.New(s), int32(1)
	system.Reset(s, dist.Options{Manual: true, Network: network.Options{Schedule: model.Schedule{Scheduler: model.Oldest}}, Observe: func(e model.Event) {
		switch {
		case e.Kind == model.Locked && next < k && e.Request == next-1 && e.Node == s.Requests[next].At:
			system.Submit(next)
			next++
		case e.Kind == model.Redirected:
			redirects++
		case e.Kind == model.Answered:
			serial.Serve(int(e.Request))
		}
	}})
	system.Submit(0)
	for leaf := range k {
		system.Submit(k + leaf)
	}
	system.Network().Drain(system.StepLimit())
	return redirects, system.Messages().Agent, serial.Moves().Total()
}

func TestD11MessagesOutgrowMoves(t *testing.T) {
	var ratios []float64
	for _, k := range []int32{32, 256, 1024} {
		redirects, messages, moves := spine(model.Basic, k)
		ratios = append(ratios, float64(messages)/float64(moves))
		t.Logf("k = %d: %d redirects, %d agent messages, %d moves, ratio %.1f", k, redirects, messages, moves, ratios[len(ratios)-1])
		if redirects != int64(k)*int64(k) {
			t.Errorf("k = %d: %d redirects, want k^2", k, redirects)
		}
	}
	for _, kind := range []model.Controller{model.Iterated, model.Adaptive} {
		if redirects, _, _ := spine(kind, 256); redirects != 256*256 {
			t.Errorf("%s: %d redirects, want k^2", kind, redirects)
		}
	}
	if ratios[1] <= ratios[0] || ratios[2] <= 1.3*ratios[1] {
		t.Errorf("messages per move do not grow: %.1f", ratios)
	}
}
