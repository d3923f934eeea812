package apps

import (
	"math/bits"

	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
)

// What an application costs beyond its controller. docs/applications.md derives the constants.
var (
	NamesCost = invariants.NewClaim("names-cost", "Section 1.3",
		"Names cost O(1) messages for each topological change beyond the controller's, plus one for each package of the change counter that a removed node hands over.")
	LabelsCost = invariants.NewClaim("labels-cost", "Lemma C.3, Corollary C.4",
		"The extension adds O(M(pi,n)/n) messages for each topological change to the controller's; routing adds one for each child of a removed node.")
)

type costs struct {
	rebuilds, changes int64 // bounds on what each has cost
	mostNodes         int64
}

// PerNode bounds M(pi,n)/n: the messages for each node in one rebuild, on n nodes and some non-tree edges.
func PerNode(a model.Application, n, edges int64) int64 {
	switch a {
	case model.Names:
		return 4
	case model.Ancestry, model.Routing:
		return 2
	case model.NCA:
		return 4 + int64(bits.Len64(uint64(n))-1)
	case model.Distance:
		return 4 + n + edges
	}
	return 0
}

func (c *Checker) perNode(n int64) int64 {
	return PerNode(c.application, n, int64(len(c.scenario.Edges)))
}

func (c *Checker) chargeIteration() {
	c.costs.rebuilds += c.perNode(c.size()) * (c.size() - 1)
	c.costs.mostNodes = max(c.costs.mostNodes, c.size())
}

func (c *Checker) chargeChange(op model.Op, children int) {
	switch a := c.application; {
	case a == model.Routing && op == model.Remove:
		c.costs.changes += 1 + int64(children)
	case a == model.Routing && op == model.AddInternal, a == model.Names && op.Creates():
		c.costs.changes++
	}
}

// CheckCost checks the application's own messages or moves. serial has followed the controller.
func (c *Checker) CheckCost(cost int64, serial *invariants.Structure) {
	claim := LabelsCost
	if c.application.Estimates() {
		return // they send nothing, and their terms are in the controller's bound
	} else if c.application == model.Names {
		claim = NamesCost
	}
	c.verdict.Bound(claim, "the application's own cost", cost, c.costs.rebuilds+c.costs.changes)
	if frozen, ok := serial.FrozenNodes(); ok {
		c.verdict.Bound(claim, "the application's own cost, amortized", cost, model.Sum(model.Product(frozen, c.perNode(c.costs.mostNodes)), c.costs.changes))
	}
}
