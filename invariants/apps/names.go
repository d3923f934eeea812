package apps

import (
	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
)

// Dynamic name assignment.
var (
	UniqueNames = invariants.NewClaim("names-unique", "Section 1.3", "At every instant each node has a name that no other has.")
	ShortNames  = invariants.NewClaim("names-short", "Section 1.3", "At every instant the names lie from 1 to 4n, so they fit in ceil(log2 n) + 2 bits.")
)

const namesPerNode = 4

type names struct {
	of      []int64        // by node, or 0
	bearers []model.NodeID // by name: the node plus one
	top     int64          // no name is greater
}

func (n *names) reset(span int) {
	*n = names{of: model.Reuse(n.of, span), bearers: model.Reuse(n.bearers, namesPerNode*span+1)}
}

func (c *Checker) name(v model.NodeID, name int64) {
	n := &c.names
	if c.within(ShortNames, "the greatest name", name, namesPerNode*c.size()); name < 1 || name >= int64(len(n.bearers)) {
		c.verdict.Fail(ShortNames, "node %d takes the name %d", c.scenario.ID(v), name)
		return
	}
	n.bearers[n.of[v]] = 0
	if other := n.bearers[name]; other != 0 {
		c.verdict.Fail(UniqueNames, "node %d takes the name %d, which node %d has", c.scenario.ID(v), name, c.scenario.ID(other-1))
	}
	n.of[v], n.bearers[name], n.top = name, v+1, max(n.top, name)
	c.verdict.Marks.ReachIf(name > 3*c.size(), longName)
}

// forgetName follows a removal, which may leave another's name too long.
func (c *Checker) forgetName(v model.NodeID) {
	n := &c.names
	n.bearers[n.of[v]], n.of[v] = 0, 0
	for bound := namesPerNode * c.size(); n.top > bound; n.top-- {
		if n.bearers[n.top] != 0 {
			c.within(ShortNames, "the greatest name", n.top, bound)
		}
	}
}

func (c *Checker) checkNamed(v model.NodeID) {
	if c.tree.Exists(v) && c.names.of[v] == 0 {
		c.verdict.Fail(UniqueNames, "node %d has no name", c.scenario.ID(v))
	}
}
