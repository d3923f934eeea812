package invariants

import (
	"slices"

	"example.com/turnstile/model"
)

// Conservation is implicit throughout the proof of Lemma 3.2.
var Conservation = NewClaim("conservation", "Lemma 3.2", "Every permit issued is granted or in a package, and packages are where the operations put them.")

// Structure follows the data structure through a serial execution, one operation at a time, and
// checks the claims of Section 3.2 after each request. It keeps its own tree.
type Structure struct {
	verdict  *Verdict
	scenario *model.Scenario
	params   model.Parameters
	reading  model.Reading
	span     int

	tree      model.Tree
	iteration model.Iteration
	ever      int64 // nodes, in this iteration
	accounts  [2]account
	tally     tally
	rejecting bool

	path    []model.NodeID // ancestors of the current request's node, as far as they were needed
	fetched bool           // the current request moved a package of permits
	mobile  []model.MobilePackage
}

type account struct {
	model.Budget
	issued, spent int64
	mayStick      int64 // stuckBound, for some earlier number of nodes
	domains       domains
}

// Reset starts a serial execution of s, which names span nodes.
func (c *Structure) Reset(s *model.Scenario, span int, reading model.Reading, v *Verdict) {
	c.verdict, c.scenario, c.params, c.reading, c.span = v, s, s.Parameters(), reading, span
	c.tree.Reset(s, span)
	c.tally, c.rejecting, c.path, c.fetched = tally{mostNodes: int64(len(s.Parents)), leastNodes: int64(len(s.Parents))}, false, c.path[:0], false
	for id := range c.params.Accounts() {
		c.accounts[id].domains.reset(c)
	}
	c.begin(c.params.First(len(s.Parents)))
	CheckIteration(s, c.iteration, len(s.Parents), s.M, c.accounts[model.Permits].M, s.M, v)
}

func (c *Structure) begin(it model.Iteration) {
	c.iteration, c.ever = it, int64(it.Nodes)
	for id := range c.params.Accounts() {
		a := &c.accounts[id]
		a.Budget, a.issued, a.spent, a.mayStick = c.params.Budget(id, it), 0, 0, 0
		a.domains.restart(a.Psi)
		CheckBudget(c.scenario, it, id, a.Budget, c.verdict)
	}
}

// Observe takes the next operation.
func (c *Structure) Observe(e model.Event) {
	a, r := &c.accounts[e.Account], &c.scenario.Requests[e.Request]
	c.cover(e, r)
	switch e.Kind {
	case model.Issued:
		if a.issued += e.Count; a.issued > a.M || e.Count != a.Phi<<e.Level {
			c.verdict.Fail(Conservation, "the root issues %d permits as a level-%d package with phi = %d, which makes %d of %d", e.Count, e.Level, a.Phi, a.issued, a.M)
		}
	case model.Overflowed:
		c.checkOverflow(e.Account, e.Level)
	case model.Taken:
		a.domains.take(e.Level, e.Node)
	case model.Left:
		a.domains.form(e.Level, e.Node, c.pathBelow(r.At, e.Node))
	case model.Handed:
		a.domains.hand(e.Level, r.At, e.Node)
		c.tally.hand()
	case model.HandedStatic:
		c.tally.hand()
	case model.Changeover:
		c.changeover(e)
	case model.Answered:
		if e.Answer == model.Granted {
			c.grant(r)
		}
		if e.Answer == model.Rejected {
			c.reject()
		}
	}
}

// pathBelow returns the path from u up to a child of host, or nothing if host is no ancestor.
// Splits come from the top down, so one request walks its path once.
func (c *Structure) pathBelow(u, host model.NodeID) []model.NodeID {
	for i := len(c.path) - 1; i >= 0; i-- {
		if c.path[i] == host {
			c.path = c.path[:i]
			return c.path
		}
	}
	c.path = c.path[:0]
	for v := u; v != host; v = c.tree.Parent(v) {
		if v == model.None {
			return nil
		}
		c.path = append(c.path, v)
	}
	return c.path
}

func (c *Structure) grant(r *model.Request) {
	if c.tree.Void(*r) {
		c.verdict.Fail(Defined, "a request that has lost its meaning is granted: %s", c.scenario.Describe(*r))
		return
	}
	c.accounts[model.Permits].spent++
	if c.params.Kind == model.Adaptive && r.Op.ChangesTree() {
		c.accounts[model.Changes].spent++
	}
	if r.Op == model.Remove {
		c.tally.orphans += int64(c.tree.Children(r.At))
	}
	c.tree.Apply(*r)
	if !r.Op.ChangesTree() {
		return
	}
	if r.Op.Creates() {
		c.ever++
	}
	c.tally.change(r.Op, int64(c.tree.Size()))
	c.coverScale()
	for id := range c.params.Accounts() {
		switch d := &c.accounts[id].domains; r.Op {
		case model.AddInternal:
			d.insert(r.Node, r.Child)
		case model.Remove:
			d.remove(r.At)
		}
	}
}

// AfterRequest makes the checks that hold between requests.
func (c *Structure) AfterRequest(request int32, answer model.Answer) {
	c.path, c.fetched = c.path[:0], false
	if answer != model.Granted {
		return
	}
	for id := range c.params.Accounts() {
		c.checkStuck(id, request)
		if r := &c.scenario.Requests[request]; r.Op == model.Remove {
			c.accounts[id].domains.checkVacated(r.At)
		}
	}
	c.checkIteration()
}

// Audit checks the domains and the permits from scratch, against what an engine holds now.
func (c *Structure) Audit(s *model.Snapshot) {
	a := &c.accounts[model.Permits]
	if c.mobile = a.domains.audit(s, c.mobile[:0]); !slices.Equal(c.mobile, s.Mobile) {
		c.verdict.Fail(Conservation, "the operations leave the mobile packages (node, level) %v, but the nodes hold %v", abridge(c.mobile), abridge(s.Mobile))
	}
	held := int64(0)
	for _, p := range s.Mobile {
		held += a.Phi << p.Level
	}
	for _, p := range s.Static {
		if held += p.Permits; p.Permits < 0 || !c.tree.Exists(p.Node) {
			c.verdict.Fail(Conservation, "node %d holds %s that no request can use", c.scenario.ID(p.Node), model.Plural(p.Permits, "static permit"))
		}
	}
	if earlier := c.params.M - c.iteration.M; s.Issued != earlier+a.issued || a.issued != a.spent+held {
		c.verdict.Fail(Conservation, "the root has issued %d permits, but %d are granted and %d are in packages", s.Issued, earlier+a.spent, held)
	}
}

func abridge(list []model.MobilePackage) []model.MobilePackage { return list[:min(len(list), 20)] }
