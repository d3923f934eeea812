package adversary

import (
	"context"
	"math/rand/v2"
	"slices"

	"example.com/turnstile/model"
	"example.com/turnstile/properties"
	"example.com/turnstile/properties/trial"
	"example.com/turnstile/seq"
)

// Goal is a cost to push toward its bound, and the inputs to try.
type Goal struct {
	Name string
	// Protocol is run, and the cost that it reports for Claim is the score.
	Protocol, Claim string
	// Nodes is the default size.
	Nodes  int
	start  starter
	change func(*model.Run, *rand.Rand)
}

type starter func(context.Context, *trial.Protocol, Search) (*model.Run, error)

// Goals lists them all.
var Goals = []*Goal{
	{"waste", "basic", "liveness", 64, path(64), changeScenario},
	{"mobile-waste", "basic", "liveness", 128, path(1), changeScenario},
	{"moves", "basic", "moves-basic", 64, path(1), changeScenario},
	{"messages", "basic", "messages-basic", 64, path(1), changeScenario},
	{"election", "mega-merger", "mm-total-cost", 32, generated, changeGraph},
	{"election-on-trees", "mega-merger", "mm-total-cost", 32, line, changeTree},
	{"level", "mega-merger", "mm-level-bound", 32, generated, changeTree},
}

// path starts from a path with a request at each node, and M = W = U * wastePerNode. That ratio
// decides phi: above 4 most waste is static, and at 1 there is none but mobile packages.
func path(wastePerNode int64) starter {
	return func(_ context.Context, p *trial.Protocol, s Search) (*model.Run, error) {
		u := int64(s.Nodes)
		sc := &model.Scenario{M: u * wastePerNode, W: u * wastePerNode, U: u, Controller: model.Basic, Psi: s.Psi}
		for v := range model.NodeID(s.Nodes) {
			sc.Parents, sc.Requests = append(sc.Parents, v-1), append(sc.Requests, model.Request{At: v})
		}
		sc.Requests = append(sc.Requests, sc.Requests[s.Nodes-1])
		return &model.Run{Protocol: p.Name, Scenario: sc}, nil
	}
}

// starve gives a scenario the M that wastes most: one permit short of the package that would take
// the stuck permits highest. M has no effect before that, so one sequential run finds it.
func starve(run *model.Run) *model.Run {
	run = run.Clone()
	s := run.Scenario
	var (
		c                        seq.Controller
		issued, granted, most, m int64
		last                     int32
	)
	s.M, s.Requests = model.MaxPermits, inTurns(s.Requests)
	c.Reset(s, "", func(e model.Event) {
		if e.Kind == model.Issued {
			if issued += e.Count; issued-granted > most {
				most, m, last = issued-granted, issued-1, e.Request
			}
		}
	})
	for i := range s.Requests {
		if c.Serve(i) == model.Granted {
			granted++
		}
	}
	s.M, s.Requests, run.Schedule = m, s.Requests[:last+1], model.Schedule{Scheduler: model.Replay}
	return run
}

// inTurns puts requests in the order in which the default schedule serves them: the nodes take turns.
func inTurns(requests []model.Request) (order []model.Request) {
	at := map[model.NodeID][]model.Request{}
	for _, r := range requests {
		if at[r.At] = append(at[r.At], r); len(at[r.At]) == 1 {
			order = append(order, r)
		}
	}
	for i := 0; i < len(order); i++ {
		v := order[i].At
		if at[v] = at[v][1:]; len(at[v]) > 0 {
			order = append(order, at[v][0])
		}
	}
	return order
}

func changeSchedule(run *model.Run, r *rand.Rand) {
	run.Schedule = model.Schedule{Scheduler: model.Seeded[r.IntN(len(model.Seeded))], Seed: r.Uint64() >> 11}
}

func changeScenario(run *model.Run, r *rand.Rand) {
	s := run.Scenario
	n, i := len(s.Parents), r.IntN(len(s.Requests))
	v := model.NodeID(r.IntN(n))
	switch r.IntN(12) {
	case 0:
		changeSchedule(run, r)
	case 1, 2:
		if v > 0 { // a parent comes before its children, so there is no cycle
			s.Parents[v] = max(v-1-model.NodeID(r.IntN(1+r.IntN(int(v)))), 0)
		}
	case 3:
		s.Requests[i].Op = model.Remove - s.Requests[i].Op
	case 4:
		moved := s.Requests[i]
		s.Requests = slices.Insert(slices.Delete(s.Requests, i, i+1), r.IntN(len(s.Requests)), moved)
	case 5, 6:
		if len(s.Requests) > 1 {
			s.Requests = slices.Delete(s.Requests, i, i+1)
		}
	case 7, 8, 9:
		if len(s.Requests) < 2*n {
			s.Requests = slices.Insert(s.Requests, i, model.Request{At: v})
		}
	case 10:
		s.Requests[i].At = min(max(s.Requests[i].At+model.NodeID(r.IntN(5)-2), 0), model.NodeID(n-1))
	default:
		s.Requests[i].At = v
	}
}

func line(_ context.Context, p *trial.Protocol, s Search) (*model.Run, error) {
	g := &model.Graph{Nodes: s.Nodes}
	for v := range model.NodeID(s.Nodes - 1) {
		g.Edges = append(g.Edges, model.Edge{A: v, B: v + 1, Weight: float64(v)})
	}
	return &model.Run{Protocol: p.Name, Graph: g}, nil
}

// generated starts from the closest run of a short campaign.
func generated(ctx context.Context, p *trial.Protocol, s Search) (*model.Run, error) {
	c := properties.Campaign{Protocol: p, Runs: int64(s.Steps / 20), Seed: s.Seed, Size: trial.Size{Nodes: s.Nodes}, Workers: 1}
	outcome, err := c.Run(ctx)
	if err != nil {
		return nil, err
	}
	number := int64(0)
	for _, cost := range outcome.Costs {
		if cost.Claim == s.Goal.Claim {
			number = cost.Number
		}
	}
	if outcome.Failure != nil {
		number = outcome.Failure.Number
	}
	return c.Case(number), nil
}

// changeTree moves only an edge's smaller end, so a tree in which each node hangs from an earlier one stays so.
func changeTree(run *model.Run, r *rand.Rand) {
	g := run.Graph
	if len(g.Edges) == 0 {
		return
	}
	switch e := &g.Edges[r.IntN(len(g.Edges))]; r.IntN(6) {
	case 0:
		changeSchedule(run, r)
	case 1:
		e.A = model.NodeID(r.IntN(int(e.B)))
	default:
		e.Weight = float64(r.IntN(16 * g.Nodes))
	}
}

func changeGraph(run *model.Run, r *rand.Rand) {
	g := run.Graph
	switch a, b := model.NodeID(r.IntN(g.Nodes)), model.NodeID(r.IntN(g.Nodes)); {
	case r.IntN(4) != 0:
		changeTree(run, r)
	case a < b:
		g.Edges = append(g.Edges, model.Edge{A: a, B: b, Weight: float64(r.IntN(16 * g.Nodes))})
	case len(g.Edges) >= g.Nodes:
		g.Edges = g.Edges[:len(g.Edges)-1]
	}
}
