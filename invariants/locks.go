package invariants

import (
	"fmt"
	"strings"

	"example.com/turnstile/model"
)

// Claims about the agents.
var (
	Exclusion    = NewClaim("locks", "Section B.1.1", "A node has one holder at a time, and only the holder touches its packages or is answered there.")
	NoDeadlock   = NewClaim("no-deadlock", "Observation B.2", "When the network is quiet, no node is locked and no agent waits.")
	NoStarvation = NewClaim("no-starvation", "Observation B.2", "Agents get a lock in the order in which they began to wait for it.")
	SafeManner   = NewClaim("safe-manner", "Section B", "No agent or package is sent to a removed node.")
	RejectWave   = NewClaim("reject-wave", "Section B.1.1", "After a reject, every node comes to hold a reject package.")
)

// Locks checks the locking discipline of a distributed run, event by event.
type Locks struct {
	verdict  *Verdict
	scenario *model.Scenario
	nodes    []lock
	agents   []agent // by request plus one, so that 0 is no agent
	held     int
	waiting  int
	parked   int // in this changeover
}

type lock struct {
	holder      int32
	first, last int32 // the queue
	flagged     bool
}

type agent struct {
	before, behind int32 // in its queue
	waitsAt        model.NodeID
	waits          bool
	redirected     bool
}

// Reset starts a run of s, which names span nodes.
func (c *Locks) Reset(s *model.Scenario, span int, v *Verdict) {
	*c = Locks{verdict: v, scenario: s, nodes: model.Reuse(c.nodes, span), agents: model.Reuse(c.agents, len(s.Requests)+1)}
}

// Lock is Observe for a Locked event. With Unlock it is most of the events, so a caller may take this shortcut.
func (c *Locks) Lock(v model.NodeID, request int32) {
	n, a := &c.nodes[v], request+1
	if n.holder|n.first != 0 {
		c.contend(v, a)
	}
	n.holder = a
	c.held++
}

func (c *Locks) contend(v model.NodeID, a int32) {
	n := &c.nodes[v]
	if n.holder != 0 {
		c.verdict.Fail(Exclusion, "%s locks node %d, which %s holds", c.name(a), c.scenario.ID(v), c.name(n.holder))
	}
	if n.first != 0 && n.first != a {
		c.verdict.Fail(NoStarvation, "%s locks node %d ahead of %s, which waited longer", c.name(a), c.scenario.ID(v), c.name(n.first))
	}
	c.leaveQueue(a)
}

// Unlock is Observe for an Unlocked event.
func (c *Locks) Unlock(v model.NodeID, request int32) {
	if c.nodes[v].holder != request+1 {
		c.trespass(v, request, "unlocks")
	}
	c.nodes[v].holder = 0
	c.held--
}

func (c *Locks) trespass(v model.NodeID, request int32, act string) {
	c.verdict.Fail(Exclusion, "%s %s node %d without holding its lock", c.name(request+1), act, c.scenario.ID(v))
}

// Observe takes the next event.
func (c *Locks) Observe(e model.Event) {
	marks, a := &c.verdict.Marks, e.Request+1
	switch e.Kind {
	case model.Locked:
		c.Lock(e.Node, e.Request)
	case model.Unlocked:
		c.Unlock(e.Node, e.Request)
	case model.Issued, model.Overflowed, model.Taken, model.Left, model.Handed, model.HandedStatic:
		if c.nodes[e.Node].holder != a {
			c.trespass(e.Node, e.Request, "changes the packages of")
		}
	case model.Answered:
		if e.Answer != model.Void && c.nodes[e.Node].holder != a {
			c.trespass(e.Node, e.Request, "is answered at")
		}
	case model.Queued:
		c.joinQueue(e.Node, a)
		n := &c.nodes[e.Node]
		marks.Reach(waitsAt[min(e.Count, 1)])
		marks.ReachIf(n.first != a, longQueue)
		marks.ReachIf(n.flagged, waitsAtRejectNode)
	case model.Redirected:
		c.leaveQueue(a)
		holder := c.nodes[e.Node].holder
		marks.Reach(redirectedBy[c.scenario.Requests[holder-1].Op])
		marks.ReachIf(c.agents[a].redirected, redirectedTwice)
		c.agents[a].redirected = true
	case model.Flagged:
		c.nodes[e.Node].flagged = e.Answer == model.Rejected
		marks.ReachIf(c.nodes[e.Node].holder != 0, wavePassesLock)
	case model.TurnedBack:
		marks.ReachIf(c.nodes[e.Node].flagged, meetsReject[min(e.Count, 1)])
		marks.ReachIf(e.Account == model.NoAccount, removerTurnedBack)
	case model.Parked:
		marks.ReachIf(c.agents[a].redirected, parkedAfterRedirect)
		marks.ReachIf(c.parked > 0, caughtInChangeover)
		c.parked++
	case model.Changeover:
		c.parked = 0
	case model.Leaving:
		marks.ReachIf(c.nodes[e.Node].first != 0, leavesWithQueue)
	case model.Adopted:
		marks.ReachIf(c.nodes[e.Node].flagged, adoptedAfterWave)
	case model.Dropped:
		marks.Reach(waveDropped)
	case model.Lost:
		c.verdict.Fail(SafeManner, "a message arrives at node %d, which does not exist", c.scenario.ID(e.Node))
	}
}

func (c *Locks) joinQueue(v model.NodeID, a int32) {
	n, me := &c.nodes[v], &c.agents[a]
	me.before, me.behind, me.waitsAt, me.waits = n.last, 0, v, true
	if n.last == 0 {
		n.first = a
	} else {
		c.agents[n.last].behind = a
	}
	n.last = a
	c.waiting++
}

func (c *Locks) leaveQueue(a int32) {
	me := &c.agents[a]
	if !me.waits {
		return
	}
	n := &c.nodes[me.waitsAt]
	if me.before == 0 {
		n.first = me.behind
	} else {
		c.agents[me.before].behind = me.behind
	}
	if me.behind == 0 {
		n.last = me.before
	} else {
		c.agents[me.behind].before = me.before
	}
	*me = agent{redirected: me.redirected}
	c.waiting--
}

// Finish checks the quiet network, whose data structure is final.
func (c *Locks) Finish(final *model.Snapshot) {
	if c.held != 0 || c.waiting != 0 {
		c.verdict.Fail(NoDeadlock, "%s", c.whoWaits())
	}
	if !final.Nodes[c.scenario.Root()].Rejecting {
		return
	}
	for v, place := range final.Nodes {
		if place.Parent != model.Absent && !place.Rejecting {
			c.verdict.Fail(RejectWave, "node %d never gets a reject package", c.scenario.ID(model.NodeID(v)))
		}
	}
}

func (c *Locks) whoWaits() string {
	const most = 5
	var lines []string
	for v, n := range c.nodes {
		if len(lines) < most && n.holder|n.first != 0 {
			line := fmt.Sprintf("node %d stays locked by %s", c.scenario.ID(model.NodeID(v)), c.name(n.holder))
			if n.first != 0 {
				line += ", and " + c.name(n.first) + " waits for it"
			}
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "; ")
}

func (c *Locks) name(a int32) string {
	if a == 0 {
		return "no agent"
	}
	return c.scenario.Name(a - 1)
}
