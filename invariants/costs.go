package invariants

import (
	"math/bits"

	"example.com/turnstile/model"
)

// The cost claims. docs/bounds.md derives each constant.
var (
	Moves         = NewClaim("moves", "Lemma 3.3", "A level-k package moves at most 2^(k+1) psi hops, and holds 2^k phi of the permits issued.")
	BasicMoves    = NewClaim("moves-basic", "Lemma 3.3", "The basic controller makes O(U (M/W) log^2 U) moves.")
	IteratedMoves = NewClaim("moves-iterated", "Lemma 3.4", "The iterated controller makes O(U log^2 U log(M/(W+1))) moves.")
	AdaptiveMoves = NewClaim("moves-adaptive", "Theorem 3.5", "The adaptive controller makes O(log^2 n log(M/(W+1))) moves for each initial node and each topological change.")

	Messages         = NewClaim("messages", "Lemma B.4", "Messages are within a constant factor of moves, plus one for each child of a removed node.")
	Handshakes       = NewClaim("handshakes", "Section B", "An insertion costs a constant number of messages, and a removal a constant number for each child and kind of package.")
	BasicMessages    = NewClaim("messages-basic", "Lemma B.5", "The bound of Lemma 3.3 holds for messages, plus one for each child of a removed node.")
	IteratedMessages = NewClaim("messages-iterated", "Theorem B.6", "The bound of Lemma 3.4 holds for messages, plus one for each child of a removed node.")
	AdaptiveMessages = NewClaim("messages-adaptive", "Theorems 4.1, B.7", "The bound of Theorem 3.5 holds for messages, plus one for each child of a removed node.")
)

// tally is what the bounds are stated in.
type tally struct {
	leaves, internals, removals int64 // granted
	orphans                     int64 // K: the children of removed nodes
	handed                      int64 // kinds of package handed over
	handovers, lastHandover     int64 // the removals that handed any, and the number of the latest
	mostNodes, leastNodes       int64
	logSquares                  int64 // the sum over changes j of log^2 (4 n_j)
	changeovers                 int64
	changeoverEdges             int64
	permitHops                  int64 // the bound, for the iterations that are over
}

func (t *tally) change(op model.Op, n int64) {
	switch op {
	case model.AddLeaf:
		t.leaves++
	case model.AddInternal:
		t.internals++
	default:
		t.removals++
	}
	t.mostNodes, t.leastNodes = max(t.mostNodes, n), min(t.leastNodes, n)
	t.logSquares += logSquared(4 * n)
}

// hand counts one kind of package. A removal is counted before it hands any.
func (t *tally) hand() {
	if t.handed++; t.lastHandover != t.removals {
		t.handovers, t.lastHandover = t.handovers+1, t.removals
	}
}

func logSquared(u int64) int64 { return model.Lambda(u) * model.Lambda(u) }

// permitHopBound is the sum in the proof of Lemma 3.3, for this iteration.
func (c *Structure) permitHopBound() (bound int64) {
	for id := range c.params.Accounts() {
		a := &c.accounts[id]
		for k := range topLevel(a.Constants, c.ever) + 1 {
			bound = model.Sum(bound, model.Product(a.issued/a.Phi>>k, min(2*a.Psi<<k, c.ever-1)))
		}
	}
	return bound
}

// IteratedMoveBound is Lemma 3.4 with its constant.
func IteratedMoveBound(m, w, u int64) int64 {
	return model.Product(100, logSquared(u), u, iterations(m, w))
}

// iterations is how often M can halve before it is within 2W+1, plus the last iteration.
func iterations(m, w int64) int64 { return int64(max(bits.Len64(uint64(m/(w+1))), 1)) }

// theorem gives the claims that state this controller's cost, and their bound on its moves. There
// is none for the trivial controller, or with overridden constants.
func (c *Structure) theorem() (moves, messages *Claim, bound int64) {
	p, n := &c.params, c.tally.mostNodes
	switch {
	case p.Psi != 0 || p.Phi != 0:
	case p.Kind == model.Basic:
		ratio := (p.M + max(p.W, 1) - 1) / max(p.W, 1)
		return BasicMoves, BasicMessages, model.Sum(model.Product(32, logSquared(p.U), p.U, ratio), p.U, p.U)
	case p.Kind == model.Iterated:
		return IteratedMoves, IteratedMessages, IteratedMoveBound(p.M, p.W, p.U)
	case p.Kind == model.Adaptive:
		return AdaptiveMoves, AdaptiveMessages, model.Sum(model.Product(400, c.nodesPerChange(), c.tally.logSquares), model.Product(400, logSquared(2*n), n, c.otherIterations()))
	}
	return nil, nil, 0
}

// CheckMoves checks the cost of the serial execution, once it is over.
func (c *Structure) CheckMoves(m model.Moves) {
	t, broadcast := &c.tally, int64(0)
	if c.rejecting {
		broadcast = int64(c.tree.Size() - 1)
	}
	if want := (model.Moves{Permit: m.Permit, Handover: t.handovers, Reject: broadcast, Changeover: 3 * t.changeoverEdges}); m != want {
		c.verdict.Fail(Moves, "the moves are counted as %+v, but the operations make them %+v", m, want)
	}
	c.verdict.Bound(Moves, "moves", m.Total(), model.Sum(t.permitHops, c.permitHopBound(), t.removals, broadcast, 3*t.changeoverEdges))
	if claim, _, bound := c.theorem(); claim != nil {
		c.verdict.Bound(claim, "moves, by the theorem", m.Total(), bound)
	}
}

// CheckMessages checks the cost of a distributed execution against that of its serial one.
func (c *Structure) CheckMessages(sent model.Messages, m model.Moves) {
	t, paid := &c.tally, sent.Agent+sent.Wave
	walks, redirects := int64(4), t.orphans+t.internals
	switch c.reading {
	case model.D10:
		walks = 3
	case model.D11:
		redirects = 0
	}
	// The wave crosses an edge once, and one turned-back agent crosses it twice for each account and
	// twice more to unlock. A changeover's three moves pay for those, the echo and the restart.
	perEdge := 1 + 2*int64(c.params.Accounts()) + 2
	c.verdict.Bound(Messages, "messages", paid, walks*m.Permit+perEdge*m.Reject+3*m.Changeover+4*t.removals+redirects)
	if floor := 2*m.Permit + m.Reject + m.Changeover; paid < floor {
		c.verdict.Fail(Messages, "%d messages cannot have made moves that need %d", paid, floor)
	}
	c.verdict.Bound(Handshakes, "handshake messages", sent.Handshake, 3*t.orphans+2*t.leaves+4*t.internals+t.handed)
	if _, claim, bound := c.theorem(); claim != nil {
		c.verdict.Bound(claim, "messages, by the theorem", paid, model.Sum(model.Product(perEdge, bound), 4*t.removals, redirects))
	}
}

// SerialSlack is how many more messages, handshakes apart, a distributed execution may send than its
// serial replay: redirects, waves to removed nodes, and the walks of agents that are turned back.
func (c *Structure) SerialSlack(m model.Moves) int64 {
	t := &c.tally
	return t.orphans + t.internals + t.removals + 6*(m.Reject+t.changeoverEdges)
}
