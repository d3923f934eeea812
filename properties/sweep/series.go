package sweep

import (
	"math/rand/v2"

	"example.com/turnstile/model"
	"example.com/turnstile/properties/trial"
)

// Series is one family of workloads. Each is M requests at uniformly random nodes of a path, the
// tree on which permits have farthest to go.
type Series string

const (
	// ByNodes has M = 10n and W = n.
	ByNodes Series = "n"
	// ByRatio has n = 100 and W = 1.
	ByRatio Series = "M/W"
	// ByBoth has M = 10n and W = 1.
	ByBoth Series = "both"
	// Churn has M = W = 4n. Its requests add a leaf and remove it again.
	Churn Series = "churn"
)

// AllSeries lists them all.
var AllSeries = []Series{ByNodes, ByRatio, ByBoth, Churn}

const (
	leastNodes = 100
	leastRatio = 10
	churnBeta  = 1.25
)

func (s Series) protocols() []string {
	basic, iterated, adaptive := string(model.Basic), string(model.Iterated), string(model.Adaptive)
	switch s {
	case ByBoth: // with W = 1 the basic controller is the trivial one, as ByRatio shows
		return []string{iterated, adaptive}
	case Churn:
		return []string{adaptive, string(model.Estimate)}
	}
	return []string{basic, iterated, adaptive}
}

func (s Series) points(size Size) (points []int64) {
	x, last := int64(leastNodes), size.Nodes
	if s == ByRatio {
		x, last = leastRatio, size.Ratio
	}
	for ; x <= last; x *= 10 {
		if points = append(points, x); 3*x <= last {
			points = append(points, 3*x)
		}
	}
	return points
}

// run is the workload at x. Every protocol gets the same requests.
func (s Series) run(p *trial.Protocol, x int64, seed uint64) *model.Run {
	n, sc := x, &model.Scenario{M: 10 * x, W: 1, Controller: model.Controller(p.Name)}
	switch s {
	case ByNodes:
		sc.W = n
	case ByRatio:
		n, sc.M = leastNodes, x
	case Churn:
		sc.M, sc.W, sc.Controller = 4*n, 4*n, model.Adaptive
	}
	if sc.Controller != model.Adaptive {
		sc.U = n
	}
	for v := range model.NodeID(n) {
		sc.Parents = append(sc.Parents, v-1)
	}
	r := rand.New(rand.NewPCG(seed, uint64(x)))
	for leaf := model.NodeID(n); int64(len(sc.Requests)) < sc.M; leaf++ {
		if at := model.NodeID(r.Int64N(n)); s == Churn {
			sc.Requests = append(sc.Requests, model.Request{Op: model.AddLeaf, At: at, Node: leaf}, model.Request{Op: model.Remove, At: leaf})
		} else {
			sc.Requests = append(sc.Requests, model.Request{At: at})
		}
	}
	run := &model.Run{Protocol: p.Name, Scenario: sc, Schedule: model.Schedule{Scheduler: model.Random, Seed: seed}}
	if p.Estimates {
		run.Beta = churnBeta
	}
	return run
}

// trivialCost is the cost of fetching each permit of a series' workload from the root. Running
// that at n = 100,000 would take 5e10 moves, so it is summed, and a test holds the sum against the
// engines. An agent makes four hops for each move, and a remover one fewer in all.
func trivialCost(s *model.Scenario, unit Unit) int64 {
	var moves, removals int64
	for i, r := range s.Requests {
		if r.Op == model.Remove {
			moves, removals = moves+int64(s.Requests[i-1].At)+1, removals+1
		} else {
			moves += int64(r.At)
		}
	}
	if unit == Messages {
		return 4*moves - removals
	}
	return moves
}
