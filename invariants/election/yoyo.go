package election

import (
	"math/bits"
	"slices"

	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
)

// YoYo checks one run of Yo-Yo. The zero value is ready for Reset.
type YoYo struct {
	Outcome
	parts []part // by component

	nodes  []yoNode
	links  []yoLink
	hellos int64
}

// part is a component. What it measures is filled in at the end.
type part struct {
	sources, links int32
	allowed        int32 // iterations until one source is left
	rivalled       int32 // the last iteration that began with a source other than the smallest id
	iterations     int32
}

// allowance is the most iterations that s sources can take to become one.
//
// A source that survives an iteration turns round a path to a source that does not. Two that reach
// the same loser meet there in the next iteration, so each that survives both has a loser of its
// own: s(i) >= s(i+1) + s(i+2). So k iterations need at least the Fibonacci number F(k+2) of sources.
func allowance(s int32, reading model.Reading) (k int32) {
	if reading == model.Y3 {
		return int32(bits.Len32(uint32(s - 1)))
	}
	for before, needed := int32(1), int32(2); needed <= s; before, needed = needed, before+needed {
		k++
	}
	return k
}

type yoNode struct {
	source  int32 // the last iteration that it began as a source
	spoke   int32 // the last in which it sent values
	refused int32 // the last in which it was told NO over a link that it keeps
}

type yoLink struct {
	points  heading
	carried int16 // 2k - 1 after the value of iteration k, and 2k after the vote
}

// heading is the end that a link points to.
type heading uint8

const (
	toLarger heading = iota // as at the start
	toSmaller
	nowhere // once pruned
)

// headingOf is the way that e's message goes.
func headingOf(e model.ElectionEvent) heading {
	if e.Node < e.Peer {
		return toLarger
	}
	return toSmaller
}

// Reset prepares for a run on g, whose roads are as Graph.Roads gives them. It keeps its memory.
func (c *YoYo) Reset(g *model.Graph, roads []model.Edge, reading model.Reading, v *invariants.Verdict) {
	c.reset(g, roads, v)
	c.parts = model.Reuse(c.parts, int(slices.Max(c.forest.component))+1)
	c.nodes, c.links, c.hellos = model.Reuse(c.nodes, g.Nodes), model.Reuse(c.links, len(roads)), 0
	for _, e := range roads {
		c.nodes[e.B].source = -1
		c.parts[c.forest.component[e.A]].links++
	}
	for i, n := range c.nodes {
		if n.source == 0 {
			c.parts[c.forest.component[i]].sources++
		}
	}
	for i := range c.parts {
		if p := &c.parts[i]; p.sources > 0 {
			p.allowed = allowance(p.sources, reading)
		}
	}
}

// Allowance is the number of iterations after which every component should have one source.
func (c *YoYo) Allowance() (most int32) {
	for _, p := range c.parts {
		most = max(most, p.allowed)
	}
	return most
}

// Observe takes the next event.
func (c *YoYo) Observe(e model.ElectionEvent) {
	c.seen.add(e.Act)
	switch e.Act {
	case model.Hello:
		c.sent++
		c.hellos++
	case model.Yo:
		c.value(e)
	case model.VoteYes:
		c.yes(e)
	case model.VoteNo:
		c.carry(e, 2*e.Level).points, c.nodes[e.Peer].refused = headingOf(e), e.Level
	case model.PruneYes, model.Retire:
		c.yes(e).points = nowhere
	case model.PruneNo:
		c.carry(e, 2*e.Level).points = nowhere
	case model.Termination:
		c.terminations++
	case model.BeganAsSource:
		n := &c.nodes[e.Node]
		if n.source != e.Level-1 {
			c.verdict.Fail(NoNewSource, "%s becomes a source in iteration %d", c.name(e.Node), e.Level)
		}
		n.source = e.Level
	case model.LearnedLeader:
		c.learn(e)
		if least := c.forest.component[e.Node]; e.Peer != least {
			c.verdict.Fail(SmallestWins, "%s takes %s for the leader, but %s is smaller", c.name(e.Node), c.name(e.Peer), c.name(least))
		}
	}
}

// value checks a Yo. If every value goes to a node that has not yet sent its own, then the order
// of sending is a topological order of the iteration's links.
func (c *YoYo) value(e model.ElectionEvent) {
	if c.carry(e, 2*e.Level-1).points != headingOf(e) {
		c.verdict.Fail(Acyclic, "in iteration %d, %s sends a value to %s, but no link points that way", e.Level, c.name(e.Node), c.name(e.Peer))
	} else if c.nodes[e.Peer].spoke >= e.Level {
		c.verdict.Fail(Acyclic, "in iteration %d, %s sends a value to %s, which has sent its own already", e.Level, c.name(e.Node), c.name(e.Peer))
	}
	c.nodes[e.Node].spoke = e.Level
}

// yes checks a YES. A node waits for every vote from below, so any NO to it was sent earlier.
func (c *YoYo) yes(e model.ElectionEvent) *yoLink {
	if c.nodes[e.Node].refused == e.Level {
		c.verdict.Fail(NoPassedOn, "in iteration %d, %s is told NO, but tells %s YES", e.Level, c.name(e.Node), c.name(e.Peer))
	}
	return c.carry(e, 2*e.Level)
}

func (c *YoYo) carry(e model.ElectionEvent, nth int32) *yoLink {
	l := &c.links[e.Road]
	if c.sent++; int32(l.carried) != nth-1 {
		c.verdict.Fail(IterationCost, "%q of iteration %d is message %d on %s, not message %d", e.Act, e.Level, l.carried+1, c.road(e.Road), nth)
	}
	l.carried++
	return l
}

// Finish makes the checks that need a quiet network, given who still waits and how many messages
// the network carried. Unless stop is 0, the harness halted the nodes as they began that iteration.
func (c *YoYo) Finish(waits []model.Wait, messages int64, stop int32) {
	if !c.quiet(waits, messages) {
		return
	}
	v, m := c.verdict, int64(len(c.links))
	for i, n := range c.nodes {
		least := c.forest.component[i]
		p := &c.parts[least]
		if p.iterations = max(p.iterations, n.spoke); model.NodeID(i) != least {
			p.rivalled = max(p.rivalled, n.source)
		} else if stop != 0 && p.links > 0 && n.source != stop {
			v.Fail(SmallestWins, "%s is no source in iteration %d", c.name(least), stop)
		}
	}
	p := c.tightest(func(p part) int32 { return p.rivalled }, 0)
	v.Bound(Iterations, "iterations until one source", int64(p.rivalled), int64(p.allowed))
	v.Marks.ReachIf(p.rivalled == p.allowed && p.rivalled >= 4, longElection)
	v.Bound(IterationCost, "messages to set up", c.hellos, 2*m)
	if stop != 0 {
		v.Bound(YoYoCost, "messages in all", messages, 2*m*int64(stop))
		return
	}
	p = c.tightest(func(p part) int32 { return p.iterations }, 1)
	v.Bound(Iterations, "iterations in all", int64(p.iterations), int64(p.allowed)+1)
	c.elected()
	bound := int64(len(c.forest.tree))
	for _, p := range c.parts {
		bound += 2 * int64(p.links) * int64(p.allowed+2)
	}
	v.Bound(YoYoCost, "messages in all", messages, bound)
}

// tightest is a component whose measure is over its allowance plus slack, or else the one where it is greatest.
func (c *YoYo) tightest(measure func(part) int32, slack int32) (worst part) {
	for _, p := range c.parts {
		if measure(p) > p.allowed+slack {
			return p
		} else if measure(p) > measure(worst) || measure(p) == measure(worst) && p.links > worst.links {
			worst = p
		}
	}
	return worst
}

// Iterations counts the iterations in which values were sent.
func (c *YoYo) Iterations() (most int) {
	for _, n := range c.nodes {
		most = max(most, int(n.spoke))
	}
	return most
}
