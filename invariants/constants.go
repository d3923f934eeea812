package invariants

import (
	"cmp"

	"example.com/turnstile/model"
)

// Constants is checked because both engines take their constants from model, so that they would
// agree on wrong ones. Most wrong ones are safe too, and only cost moves.
var Constants = NewClaim("constants", "Section 3.1, Lemma 3.4, Theorem 3.5",
	"Each iteration runs with the M, W, U, phi and psi that the paper gives it, or with the phi and psi that the scenario asks for.")

// CheckBudget works out afresh the terms of account id in iteration it of s, and compares b with them.
func CheckBudget(s *model.Scenario, it model.Iteration, id model.Account, b model.Budget, v *Verdict) {
	kind, n := s.Kind(), int64(it.Nodes)
	want := model.Budget{M: it.M, W: it.W, U: s.U}
	if kind == model.Adaptive {
		want.U = 2 * n
	} else if id == model.Changes {
		v.Fail(Constants, "the %s controller has no change counter", kind)
	}
	beta := s.Terms.Count.Millionths() // of the application that rations this account, or 0
	if id == model.Changes {
		if beta, want.M = s.Terms.Size.Millionths(), max(n/2, 1); beta != 0 {
			want.M = min(want.M, max(n-ceilDiv(n*model.Million, beta), 1))
		}
		want.W = want.M / 2
	} else if beta != 0 {
		want.M = min(it.M, max(model.Product(s.M-it.M, beta-model.Million)/model.Million, 1))
	}
	if kind == model.Trivial || kind != model.Basic && want.W == 0 {
		want.Phi, want.Psi = 1, beyondReach
	} else {
		want.Constants = paperConstants(want.U, max(want.W, 1))
		asked := want.Constants
		if asked.Psi = cmp.Or(s.Psi, asked.Psi); id == model.Permits {
			asked.Phi = cmp.Or(s.Phi, asked.Phi)
		}
		// A rationed account keeps the paper's constants if the greatest package might not fit.
		if beta == 0 || model.Product(asked.Phi, max((n-1)/asked.Psi, 1))-want.W <= want.W {
			want.Constants, want.Overridden = asked, s.Psi != 0 || s.Phi != 0 && id == model.Permits
		}
	}
	if want.Psi, b.Psi = min(want.Psi, beyondReach), min(b.Psi, beyondReach); b != want {
		v.Fail(Constants, "the %s of an iteration on %d nodes run with %+v, not %+v", id, it.Nodes, b, want)
	}
}

// beyondReach is a psi that no distance exceeds. All such behave alike.
const beyondReach = 1 << 31

func paperConstants(u, w int64) model.Constants {
	log := int64(0)
	for (u+1)>>log > 0 { // until 2^log >= U+2
		log++
	}
	return model.Constants{Phi: max(w/2/u, 1), Psi: 4 * log * min(ceilDiv(u, w), beyondReach)}
}

// CheckIteration compares it with the iteration that Lemma 3.4 starts on these nodes and unused
// permits. It may waste half of them, but no more than limit and no less than W. If an application
// allows it only some of them, it may waste half of those.
func CheckIteration(s *model.Scenario, it model.Iteration, nodes int, unused, allowed, limit int64, v *Verdict) {
	want := model.Iteration{M: unused, W: s.W, Nodes: int32(nodes)}
	if kind := s.Kind(); allowed < unused {
		want.W = allowed / 2
	} else if kind == model.Iterated || kind == model.Adaptive {
		want.W = max(s.W, min(unused/2, limit))
	}
	if it != want {
		v.Fail(Constants, "an iteration starts as %+v, not %+v", it, want)
	}
}
