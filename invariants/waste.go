package invariants

import "example.com/turnstile/model"

// The two halves of the proof of liveness.
var (
	Stuck    = NewClaim("stuck", "Lemma 3.2", "At most W permits are ever stuck in packages.")
	Overflow = NewClaim("overflow", "Lemma 3.2", "The root runs out only when the package that it needs would take Issued past M.")
)

// topLevel is the level of the greatest package that a tree of at most n nodes ever needs.
func topLevel(c model.Constants, n int64) (j int) {
	for reach := 2 * c.Psi; reach < n-1; reach *= 2 {
		j++
	}
	return j
}

// stuckBound is what the domain invariants allow in packages when at most n nodes ever exist: phi-1
// static permits for each node, and a level-k package for each 2^(k-1) psi nodes. Packages of the
// top level split as soon as they are made.
func stuckBound(c model.Constants, n int64) int64 {
	bound := model.Product(n, c.Phi-1)
	for k := range topLevel(c, n) {
		bound = model.Sum(bound, model.Product(n/(c.Psi<<k/2), c.Phi, 1<<k))
	}
	return bound
}

// WasteBound is the most permits that can be unused after a reject, with these constants and at most
// n nodes ever: the stuck ones, and those too few to make the last package (erratum S5). With the
// paper's constants it is at most W.
func WasteBound(c model.Constants, n int64) int64 {
	return model.Sum(stuckBound(c, n), model.Product(c.Phi, 1<<topLevel(c, n))-1)
}

// waste is what an account may leave unused: W, or with overridden constants what those allow.
func (c *Structure) waste(id model.Account) int64 {
	if a := &c.accounts[id]; !a.Overridden {
		return a.W
	}
	return WasteBound(c.accounts[id].Constants, c.ever)
}

// Waste is how many permits may be unused if a request has been rejected.
func (c *Structure) Waste() int64 {
	if c.accounts[model.Permits].Overridden {
		return c.waste(model.Permits)
	}
	return c.params.W
}

func (c *Structure) checkStuck(id model.Account, request int32) {
	a := &c.accounts[id]
	stuck := a.issued - a.spent
	if stuck <= a.mayStick {
		return
	}
	if a.mayStick = stuckBound(a.Constants, c.ever); !a.Overridden {
		a.mayStick = min(a.mayStick, a.W)
	}
	if stuck > a.mayStick {
		c.verdict.Fail(Stuck, "after %s, %d %s are stuck in packages; at most %d may be", c.scenario.Name(request), stuck, id, a.mayStick)
	}
}

func (c *Structure) checkOverflow(id model.Account, level uint8) {
	a := &c.accounts[id]
	size := model.Product(a.Phi, 1<<level)
	if c.reading == model.S5 {
		size = 1
	}
	if a.M-a.issued >= size {
		c.verdict.Fail(Overflow, "the root runs out of %s with only %d of %d issued", id, a.issued, a.M)
	}
}
