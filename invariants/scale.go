package invariants

import (
	"math/bits"
	"slices"

	"example.com/turnstile/model"
)

// The long stories that Theorem 3.5 and the applications are about.
var (
	scale  group
	grown  = scale.mark("the network grows 100 times")
	shrunk = scale.mark("the network shrinks 100 times")
	churn  = scale.mark("25 changes for each node, while the size stays within a factor of 2")
)

// ApplicationMarks lists the controller's marks that a campaign on any application must reach.
func ApplicationMarks() []Mark {
	return append(slices.Clone(scale), endedBy[model.Permits], endedBy[model.Changes], severalChangeovers, caughtInChangeover, counterSplits, rejectedAtOnce)
}

func (t *tally) changes() int64 { return t.leaves + t.internals + t.removals }

func (c *Structure) coverScale() {
	t, n, marks := &c.tally, int64(c.tree.Size()), &c.verdict.Marks
	marks.ReachIf(n >= 100*t.leastNodes, grown)
	marks.ReachIf(t.mostNodes >= 100*n, shrunk)
	marks.ReachIf(t.changes() >= 25*t.mostNodes && t.mostNodes <= 2*t.leastNodes, churn)
}

func ceilDiv(a, b int64) int64 { return (a + b - 1) / b }

// nodesPerChange bounds an iteration's initial nodes for each change that it makes, if its changes
// run out. It makes half of its budget, which is floor(n/2), or floor(n (1 - 1/beta)), or 1.
func (c *Structure) nodesPerChange() int64 {
	if beta := c.params.Size.Millionths(); beta != 0 && beta < 2*model.Million {
		return ceilDiv(3*beta, beta-model.Million)
	}
	return 5
}

// otherIterations bounds the iterations whose changes do not run out. Under token collection, each
// one that is capped adds more than (beta-1)/3 of the count, and at least 1.
func (c *Structure) otherIterations() int64 {
	p := &c.params
	most := iterations(p.M, p.W)
	if p.Count != 0 {
		granted := p.M - c.iteration.M + c.accounts[model.Permits].spent
		most += 1 + ceilDiv(3*model.Million, p.Count.Millionths()-model.Million)*int64(bits.Len64(uint64(granted)))
	}
	return most
}

// FrozenNodes bounds the sum, over all iterations of the adaptive controller, of the nodes at their
// start: what an application pays for in Lemma C.3. It is false with overridden constants, which do
// not promise that an iteration spends half of its budget.
func (c *Structure) FrozenNodes() (bound int64, ok bool) {
	t := &c.tally
	return model.Sum(model.Product(c.nodesPerChange(), t.changes()), model.Product(t.mostNodes, c.otherIterations())), c.params.Psi == 0 && c.params.Phi == 0
}
