package controller

import (
	"math/rand/v2"

	"example.com/turnstile/model"
)

// One in this many default runs of the adaptive controller is a saga. Each costs about ten others.
const sagaEvery = 200

// Saga makes s a long story for the adaptive controller: growth or shrinkage by 100 times, or churn
// at constant size. It inserts only leaves, and in the order of the list it removes only leaves.
func Saga(s *model.Scenario, r *rand.Rand) {
	*s = model.Scenario{Controller: model.Adaptive, Parents: append(s.Parents[:0], model.None), Requests: s.Requests[:0]}
	shape := r.IntN(3)
	parent := func(v int) model.NodeID { // a star, a random tree, or a deep one
		return model.NodeID([]int{0, r.IntN(v), max(v-1-r.IntN(3), 0)}[shape])
	}
	grow := func(n int) {
		for v := 1; v < n; v++ {
			s.Parents = append(s.Parents, parent(v))
		}
	}
	switch n := 100 + r.IntN(20); r.IntN(3) {
	case 0:
		for v := 1; v < n; v++ {
			s.Requests = append(s.Requests, model.Request{Op: model.AddLeaf, At: parent(v), Node: model.NodeID(v)})
		}
	case 1:
		grow(n)
		for v := n - 1; v > 0; v-- {
			s.Requests = append(s.Requests, model.Request{Op: model.Remove, At: model.NodeID(v)})
		}
	default:
		// One node asks for all the insertions, so they come one after another.
		n = 6 + r.IntN(6)
		grow(n)
		at := model.NodeID(r.IntN(n))
		for v := model.NodeID(n); len(s.Requests) < 50*n; v++ {
			s.Requests = append(s.Requests, model.Request{Op: model.AddLeaf, At: at, Node: v}, model.Request{Op: model.Remove, At: v})
		}
	}
	s.M = int64(len(s.Requests)) << r.IntN(50)
	if s.W = r.Int64N(s.M + 1); r.IntN(2) == 0 {
		s.Psi = 2
	}
}

// crowd draws a star whose leaves all ask at once, which is the worst case for memory (erratum D12).
// Half have permits beyond any polynomial in n, which is the worst case for messages (erratum A2).
func (g *generator) crowd(leaves int) {
	s := g.s
	s.Parents = append(s.Parents, model.None)
	for v := range model.NodeID(leaves) {
		s.Parents = append(s.Parents, 0)
		s.Requests = append(s.Requests, model.Request{Op: model.Remove * model.Op(g.IntN(2)), At: v + 1})
	}
	if s.M = int64(leaves); g.IntN(2) == 0 {
		s.M = 1 << g.IntN(63)
	}
	if s.W = 1 + g.Int64N(s.M); s.Controller != model.Adaptive {
		s.U = int64(leaves + 1)
	}
}
