package apps

import (
	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
)

// What the root knows.
var (
	TokenCount = invariants.NewClaim("token-count", "Section 1",
		"At every instant the root's count is at most the events granted, and those are at most beta times the count, or one more than it.")
	SizeEstimate = invariants.NewClaim("size-estimate", "Corollary B.8",
		"At every instant the root's estimate and the number of nodes are within a factor beta of each other, or differ by one.")
)

func (c *Checker) checkEstimate() {
	claim, what, truth, beta := SizeEstimate, "the greater of size and estimate", c.size(), c.scenario.Terms.Size
	if c.application == model.Tokens {
		claim, what, truth, beta = TokenCount, "the number of events, against the root's count", c.granted, c.scenario.Terms.Count
	}
	if c.estimate < 0 || c.application == model.Tokens && c.estimate > truth {
		c.verdict.Fail(claim, "the root's estimate is %d, and the truth is %d", c.estimate, truth)
		return
	}
	low, high := min(c.estimate, truth), max(c.estimate, truth)
	scaled := low * beta.Millionths() / model.Million
	c.within(claim, what, high, max(scaled, low+1))
	c.verdict.Marks.ReachIf(high > scaled, slackUsed)
	c.verdict.Marks.ReachIf(high == scaled && high > low+1, factorReached)
}
