package invariants

import "example.com/turnstile/model"

// Changeovers is what the proofs of Lemma 3.4 and Theorem 3.5 need of the iterations.
var Changeovers = NewClaim("changeover", "Lemma 3.4, Theorem 3.5",
	"An iteration ends only when its permits or its topological changes are spent but for their waste, before its nodes pass its U, and hands on the exact count of nodes and unused permits.")

func (c *Structure) changeover(e model.Event) {
	permits, exhausted := &c.accounts[model.Permits], &c.accounts[e.Account]
	if unused := c.iteration.M - permits.spent; e.Count != unused || int(e.Node) != c.tree.Size() {
		c.verdict.Fail(Changeovers, "a changeover counts %s and %s; there are %d and %d", model.Plural(int(e.Node), "node"), model.Plural(e.Count, "unused permit"), c.tree.Size(), unused)
	}
	if left, waste := exhausted.M-exhausted.spent, c.waste(e.Account); left > waste {
		c.verdict.Fail(Changeovers, "an iteration ends with %d of its %d %s unused; at most %d may be", left, exhausted.M, e.Account, waste)
	}
	if e.Account == model.Permits && c.iteration.W <= c.params.W && permits.M == c.iteration.M {
		c.verdict.Fail(Changeovers, "the last iteration ends in a changeover, not a reject")
	}
	c.tally.permitHops = model.Sum(c.tally.permitHops, c.permitHopBound())
	c.tally.changeoverEdges += int64(c.tree.Size() - 1)
	c.tally.changeovers++
	limit := c.iteration.W
	if permits.M < c.iteration.M {
		limit = e.Count
	} else if e.Account == model.Permits {
		limit /= 2
	}
	c.begin(c.params.Next(c.iteration, e.Account, int32(e.Node), e.Count))
	CheckIteration(c.scenario, c.iteration, int(e.Node), e.Count, permits.M, limit, c.verdict)
}

func (c *Structure) reject() {
	if c.rejecting = true; c.iteration.W > c.params.W {
		c.verdict.Fail(Changeovers, "an iteration that may waste %d permits ends in a reject, but W is %d", c.iteration.W, c.params.W)
	}
}

func (c *Structure) checkIteration() {
	if changes := &c.accounts[model.Changes]; c.params.Kind == model.Adaptive && (changes.spent > changes.M || c.ever > changes.U) {
		c.verdict.Fail(Changeovers, "an iteration that began on %d nodes, with U = %d, has had %d changes and %d nodes", c.iteration.Nodes, changes.U, changes.spent, c.ever)
	}
}
