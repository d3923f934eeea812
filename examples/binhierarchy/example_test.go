package binhierarchy_test

import (
	"fmt"
	"log"
	"math/rand/v2"

	"example.com/turnstile/examples/binhierarchy"
	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
	"example.com/turnstile/properties/controller"
	"example.com/turnstile/properties/trial"
)

// workload has 500 nodes, each under the parent given, and 2,000 requests at uniform nodes. One in
// twenty adds a leaf. The permits run out at about nine tenths of the way.
func workload(parent func(r *rand.Rand, v int) int, w int64) *model.Scenario {
	const nodes, requests = 500, 2000
	r := rand.New(rand.NewPCG(1, 2))
	s := &model.Scenario{M: 1800, W: w, U: nodes, Parents: []model.NodeID{model.None}}
	for v := 1; v < nodes; v++ {
		s.Parents = append(s.Parents, model.NodeID(parent(r, v)))
	}
	for i := range requests {
		request := model.Request{At: model.NodeID(r.Int64N(s.U))}
		if i%20 == 0 {
			request.Op, request.Node = model.AddLeaf, model.NodeID(s.U)
			s.U++
		}
		s.Requests = append(s.Requests, request)
	}
	return s
}

// messages runs the requests one at a time, with every check on.
func messages(p *trial.Protocol, s *model.Scenario, kind model.Controller) int64 {
	var v invariants.Verdict
	s.Controller = kind
	net := trial.Execute(p.New(), &model.Run{Scenario: s, Schedule: model.Schedule{Scheduler: model.Replay}}, trial.Options{Sampled: true}, &v)
	if v.Failed() {
		log.Fatal(v.Violations)
	}
	return net.Messages()
}

// The messages of the bin hierarchy and of Korman and Kutten's basic and trivial controllers, on the
// same workloads. Their agents walk each path four times, to lock and unlock it; bins need two.
func Example_cost() {
	const row = "%-7v %5v %8v %8v %8v\n"
	fmt.Printf(row, "tree", "W", "bins", "basic", "trivial")
	for _, tree := range []struct {
		name   string
		parent func(r *rand.Rand, v int) int
	}{
		{"path", func(_ *rand.Rand, v int) int { return v - 1 }},
		{"broom", func(_ *rand.Rand, v int) int { return min(v-1, 250) }},
		{"random", (*rand.Rand).IntN},
	} {
		for _, w := range []int64{100, 900} {
			s := workload(tree.parent, w)
			fmt.Printf(row, tree.name, w, messages(binhierarchy.Controller.Protocol(), s, ""),
				messages(controller.Protocol(model.Basic), s, model.Basic), messages(controller.Protocol(model.Trivial), s, model.Trivial))
		}
	}
	// Output:
	// tree        W     bins    basic  trivial
	// path      100   781358  1742335  1774919
	// path      900   257090   726455  1774919
	// broom     100   676636  1350547  1350547
	// broom     900   278592   709119  1350547
	// random    100    20810    40995    40995
	// random    900    20810    40995    40995
}
