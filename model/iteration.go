package model

// Account tells apart the two controllers that run side by side in Section B.4.
type Account uint8

const (
	// Permits is the controller that answers requests.
	Permits Account = iota
	// Changes is the second controller of Adaptive, which counts insertions and removals.
	Changes
	// NoAccount marks a climb that fetches nothing.
	NoAccount
)

func (a Account) String() string { return [...]string{"permits", "changes", "nothing"}[a] }

// Parameters is what every node knows of a scenario from the start.
type Parameters struct {
	Kind              Controller
	M, W, U, Psi, Phi int64
	Terms
}

// Parameters returns s without its tree and requests.
func (s *Scenario) Parameters() Parameters {
	return Parameters{s.Kind(), s.M, s.W, s.U, s.Psi, s.Phi, s.Terms}
}

// Iteration is one run of the basic controller, as an (M, W)-controller, from a tree of Nodes
// nodes. Basic and Trivial have just one.
type Iteration struct {
	M, W  int64
	Nodes int32
}

// First is the iteration that starts on n nodes.
func (p *Parameters) First(n int) Iteration {
	if p.Kind == Basic || p.Kind == Trivial {
		return Iteration{p.M, p.W, int32(n)}
	}
	return p.iteration(p.M, p.M, int32(n))
}

// iteration has the unused permits, and may waste half of those that it may grant, up to limit.
func (p *Parameters) iteration(unused, limit int64, n int32) Iteration {
	if allowed := p.allowance(unused); allowed < unused {
		return Iteration{unused, allowed / 2, n}
	}
	return Iteration{unused, max(p.W, min(unused/2, limit)), n}
}

// capped tells whether an application keeps some of the iteration's permits back.
func (p *Parameters) capped(it Iteration) bool { return p.allowance(it.M) < it.M }

// Next follows an iteration that exhausted an account, and left n nodes and some unused permits.
// Its waste is half of those permits (Lemma 3.4). Overridden constants may strand more than the
// last waste, so it is also capped in such a way that it halves whenever the permits run out.
func (p *Parameters) Next(last Iteration, exhausted Account, n int32, unused int64) Iteration {
	limit := last.W
	if p.capped(last) {
		limit = unused
	} else if exhausted == Permits {
		limit /= 2
	}
	return p.iteration(unused, limit, n)
}

// Final tells whether running out of permits in it means a reject, rather than a changeover.
func (p *Parameters) Final(it Iteration) bool { return it.W <= p.W && !p.capped(it) }

// Counted tells whether op needs a permit of the Changes account too.
func (p *Parameters) Counted(op Op) bool { return op.ChangesTree() && p.Kind == Adaptive }

// Accounts is how many accounts are in use.
func (p *Parameters) Accounts() Account {
	if p.Kind == Adaptive {
		return 2
	}
	return 1
}

// Budget makes one account an (M, W)-controller for up to U nodes.
type Budget struct {
	M, W, U int64
	Constants
	// Overridden is set if the constants are not the paper's, and so do not promise waste W.
	Overridden bool
}

// Budget gives the terms of account a in iteration it.
func (p *Parameters) Budget(a Account, it Iteration) Budget {
	b := Budget{M: p.allowance(it.M), W: it.W, U: p.U}
	if p.Kind == Adaptive {
		b.U = 2 * int64(it.Nodes)
	}
	if a == Changes {
		b.M = p.changes(int64(it.Nodes))
		b.W = b.M / 2
	}
	if p.Kind == Trivial || b.W == 0 && p.Kind != Basic {
		b.Constants = Constants{1, farthest} // each permit comes straight from the root (erratum S3)
		return b
	}
	b.Constants = PaperConstants(b.U, b.W)
	paper := b
	if p.Psi != 0 {
		b.Psi, b.Overridden = min(p.Psi, farthest), true
	}
	if p.Phi != 0 && a == Permits {
		b.Phi, b.Overridden = p.Phi, true
	}
	if p.rationed(a) && Product(b.Phi, max(int64(it.Nodes-1)/b.Psi, 1)) > Product(2, b.W) {
		return paper // the first package might not fit in the budget, and the iteration would grant nothing
	}
	return b
}
