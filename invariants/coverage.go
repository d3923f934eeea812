package invariants

import (
	"slices"

	"example.com/turnstile/model"
)

// group declares marks and remembers them.
type group []Mark

func (g *group) mark(name string) Mark {
	*g = append(*g, NewMark(name))
	return (*g)[len(*g)-1]
}

// Marks that any controller reaches, that need packages to outlive a request, that need
// changeovers or the second controller, and that need trees deep enough for the paper's psi.
var anyController, packages, changeovers, counter, paperScale group

// Protocol GrantOrReject, Section 3.1.
var (
	rejectedAtOnce = anyController.mark("item 1: rejected by a reject package")
	staticGrant    = packages.mark("item 2: granted from a static package")
	grantedOp      = [...]Mark{
		model.OpEvent:     anyController.mark("item 2: event"),
		model.AddLeaf:     anyController.mark("item 2: leaf added"),
		model.AddInternal: anyController.mark("item 2: internal node added"),
		model.Remove:      anyController.mark("item 2: leaf removed"),
		model.AddEdge:     anyController.mark("item 2: non-tree edge added"),
		model.RemoveEdge:  anyController.mark("item 2: non-tree edge removed"),
	}
	internalRemoved = anyController.mark("item 2: internal node removed")
	handedStatic    = packages.mark("item 2: a static package moves to the parent")
	handedMobile    = packages.mark("item 2: a mobile package moves to the parent")
	ownFiller       = packages.mark("item 3: the request's own node is the filler")
	rootOverflows   = anyController.mark("item 3: the root runs out")
	overflowLosesM  = packages.mark("item 3: the root runs out with permits unissued (S5)")
	issuedLevel     = [...]Mark{
		anyController.mark("item 3: level-0 package issued (Case 2)"),
		packages.mark("item 4: level-1 package issued and split (Case 4)"),
		packages.mark("item 4: level-2 package issued and split"),
		packages.mark("item 4: level-3 package issued and split"),
		packages.mark("item 4: level-4 package issued and split"),
	}
	takenLevel = [...]Mark{
		packages.mark("item 3: level-0 filler (Case 1)"),
		packages.mark("item 4: level-1 filler (Case 3)"),
		packages.mark("item 4: level-2 filler"),
		packages.mark("item 4: level-3 filler"),
	}
	paperSplit  = paperScale.mark("the paper's constants: a package splits")
	paperFiller = paperScale.mark("the paper's constants: a filler serves a request")
	paperLevel4 = paperScale.mark("the paper's constants: level-4 package")
)

// The domains, Section 3.2.
var (
	leafOnDomain      = packages.mark("Case 5: leaf or edge added at a node of a domain")
	insertedInDomain  = packages.mark("Case 6: node inserted inside a domain")
	insertedBelowHost = packages.mark("Case 6: node inserted just below a host (S4)")
	removedInDomain   = packages.mark("Case 7: node of a domain removed")
	domainAllDeleted  = packages.mark("Case 7: every node of a domain removed")
	twoOfALevel       = packages.mark("two packages of one level at one node")
)

// The agents of Section B.1.1, and their races.
var (
	waitsAt = [...]Mark{
		anyController.mark("item 1a: an agent is created at a locked node (D1)"),
		anyController.mark("item 1a: a climbing agent waits (D2)"),
	}
	longQueue   = anyController.mark("item 1a: two agents wait at one node")
	meetsReject = [...]Mark{
		anyController.mark("item 1b: an agent is created at a reject node"),
		anyController.mark("item 1b: a climbing agent meets a reject node"),
	}
	grantsApart       = anyController.mark("a granted request arrives after another's grant")
	wavePassesLock    = anyController.mark("a wave passes a locked node")
	grantAfterReject  = packages.mark("a grant follows a reject (D3)")
	removerTurnedBack = packages.mark("a remover with a permit at hand is turned back at its parent (D4)")
	redirectedBy      = [...]Mark{
		model.AddInternal: anyController.mark("an insertion redirects a climber (D5)"),
		model.Remove:      anyController.mark("a removal redirects a climber"),
	}
	leavesWithQueue   = anyController.mark("a node begins to leave while an agent waits there")
	waveDropped       = packages.mark("a wave comes to a removed node (D6)")
	adoptedAfterWave  = packages.mark("a reject node adopts a child (D6)")
	waitsAtRejectNode = anyController.mark("an agent waits at a locked reject node (D7)")
	voidChild         = anyController.mark("void: the edge to split is gone (D8)")
	voidNode          = anyController.mark("void: the node is gone (D9)")
	redirectedTwice   = anyController.mark("a climber is redirected twice (D11)")
)

// Iterations, Lemma 3.4 and Theorem 3.5.
var (
	endedBy = [...]Mark{
		model.Permits: changeovers.mark("an iteration runs out of permits"),
		model.Changes: counter.mark("an iteration runs out of topological changes"),
	}
	severalChangeovers  = changeovers.mark("three changeovers in one run")
	remainderCarried    = changeovers.mark("a changeover carries over unissued permits (S6)")
	caughtInChangeover  = changeovers.mark("a second request is caught in a changeover")
	parkedAfterRedirect = changeovers.mark("a redirected agent is caught in a changeover")
	exactlyM            = changeovers.mark("W = 0: a reject after a changeover (S3)")
	counterSplits       = counter.mark("a package of the change counter splits")
)

// ControllerMarks lists the marks that a campaign on one controller must reach.
func ControllerMarks(kind model.Controller) []Mark {
	switch kind {
	case model.Trivial:
		return slices.Clone(anyController)
	case model.Iterated:
		return slices.Concat(anyController, packages, changeovers)
	case model.Adaptive:
		return slices.Concat(anyController, packages, changeovers, counter, scale)
	}
	return slices.Concat(anyController, packages)
}

// PaperScaleMarks lists the marks that need the paper's constants on trees of hundreds of nodes.
func PaperScaleMarks() []Mark { return slices.Clone(paperScale) }

// cover marks what an operation reaches, before it is applied.
func (c *Structure) cover(e model.Event, r *model.Request) {
	marks, a := &c.verdict.Marks, &c.accounts[e.Account]
	if e.Account == model.Changes && e.Kind != model.Changeover {
		marks.ReachIf(e.Kind == model.Left, counterSplits)
		return
	}
	switch e.Kind {
	case model.Issued:
		c.fetched = true
		marks.Reach(issuedLevel[min(int(e.Level), len(issuedLevel)-1)])
		marks.ReachIf(!a.Overridden && e.Level > 0, paperSplit)
		marks.ReachIf(!a.Overridden && e.Level >= 4, paperLevel4)
	case model.Taken:
		c.fetched = true
		marks.Reach(takenLevel[min(int(e.Level), len(takenLevel)-1)])
		marks.ReachIf(e.Node == r.At, ownFiller)
		marks.ReachIf(!a.Overridden, paperFiller)
	case model.Overflowed:
		marks.Reach(rootOverflows)
		marks.ReachIf(a.issued < a.M, overflowLosesM)
	case model.Handed:
		marks.Reach(handedMobile)
	case model.HandedStatic:
		marks.Reach(handedStatic)
	case model.Changeover:
		marks.Reach(endedBy[e.Account])
		marks.ReachIf(c.tally.changeovers >= 2, severalChangeovers)
		marks.ReachIf(e.Account == model.Permits && a.issued < a.M, remainderCarried)
	case model.Answered:
		c.coverAnswer(e.Answer, r)
	}
}

func (c *Structure) coverAnswer(answer model.Answer, r *model.Request) {
	switch marks := &c.verdict.Marks; {
	case answer == model.Rejected:
		marks.ReachIf(c.rejecting, rejectedAtOnce)
		marks.ReachIf(c.params.W == 0 && c.tally.changeovers > 0, exactlyM)
	case answer == model.Void && c.tree.Exists(r.At):
		marks.Reach(voidChild)
	case answer == model.Void:
		marks.Reach(voidNode)
	case r.Op == model.Remove && c.tree.Children(r.At) > 0:
		marks.Reach(internalRemoved)
	default:
		marks.Reach(grantedOp[r.Op])
		marks.ReachIf(!c.fetched, staticGrant)
		if (r.Op == model.AddLeaf || r.Op == model.AddEdge) && !marks.Has(leafOnDomain) {
			marks.ReachIf(c.accounts[model.Permits].domains.covers(r.At), leafOnDomain)
		}
	}
}
