// Package election checks Mega-Merger and Yo-Yo from the events that their nodes emit.
//
// What a correct run must do is worked out from the graph beforehand, and each event is compared
// with that or with its causal past. So a run that passes also passes with any two concurrent
// steps swapped. All that changes during a run is in flat, pointer-free arrays and counters.
//
// It may import model and invariants, and never the protocols.
package election

import (
	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
)

// Claims about both elections.
var (
	OneLeader   = invariants.NewClaim("election-leader", "Slides: the goal", "Each component has one leader, and every node learns it once, from its parent in a spanning tree.")
	NoDeadlock  = invariants.NewClaim("election-deadlock", "Slides: correctness", "When the network is quiet, nothing is suspended and nobody waits.")
	Termination = invariants.NewClaim("election-termination-cost", "Slides: complexity", "Broadcasting termination takes n - 1 messages.")
	AllCounted  = invariants.NewClaim("election-accounts", "Slides: complexity", "The lines of the accounting cover every message that the network carried.")
)

// Claims about Mega-Merger.
var (
	ShortestRoad = invariants.NewClaim("mm-shortest-road", "Slides: rule 5", "A city's merge link is the shortest road that leaves it.")
	MinimumTree  = invariants.NewClaim("mm-minimum-tree", "Slides: rule 7", "The serviced roads are the minimum spanning forest, edge for edge.")
	LevelsRise   = invariants.NewClaim("mm-levels-rise", "Slides: rules 8 and 9", "A district's level only rises, and is the level of the city whose name it takes.")
	NoRule11     = invariants.NewClaim("mm-rule-11", "Slides: rule 11", "No let-us-merge reaches a district of a lower level, so rule 11 never applies.")
	CitySize     = invariants.NewClaim("mm-city-size", "Slides: how many levels", "A city of level i has at least 2^(i-1) districts.")
	LevelBound   = invariants.NewClaim("mm-level-bound", "Slides: how many levels", "No level exceeds log2 n + 1.")

	MinimumCost   = invariants.NewClaim("mm-minimum-cost", "Slides: messages per level", "Computing the merge link of city A takes at most n(A) - 1 messages.")
	ForwardCost   = invariants.NewClaim("mm-forward-cost", "Slides: messages per level", "Forwarding let-us-merge from the downtown of A takes at most n(A) messages.")
	BroadcastCost = invariants.NewClaim("mm-broadcast-cost", "Slides: messages per level", "Broadcasting a new city takes at most n(A) - 1 messages after a friendly merger, and n(C) after an absorption.")
	LevelCost     = invariants.NewClaim("mm-level-cost", "Slides: messages per level", "Minima, let-us-merge and broadcasts take at most 3n messages per level.")
	ExternalCost  = invariants.NewClaim("mm-external-cost", "Slides: messages per level", "Each district hears \"external\" at most once per level: 2n messages.")
	InternalCost  = invariants.NewClaim("mm-internal-cost", "Slides: useless messages", "Finding a road internal takes at most two messages on it, over the whole run.")
	TotalCost     = invariants.NewClaim("mm-total-cost", "Slides: complexity", "A run takes at most 2m + 5n log2 n - n + 1 messages.")
	TimeBound     = invariants.NewClaim("mm-time", "Gallager, Humblet and Spira", "With every node awake, a run takes at most 5n log2 n time units.")
)

// Claims about Yo-Yo.
var (
	Acyclic       = invariants.NewClaim("yo-acyclic", "Yo-Yo", "Values follow the orientation that the votes leave, and it has no cycle.")
	SmallestWins  = invariants.NewClaim("yo-smallest-wins", "Yo-Yo", "The smallest id of each component wins.")
	NoNewSource   = invariants.NewClaim("yo-no-new-source", "Yo-Yo", "Every source was a source in the iteration before.")
	NoPassedOn    = invariants.NewClaim("yo-no-passed-on", "Yo-Yo", "A node that is told NO over a link that it keeps votes only NO in that iteration.")
	Iterations    = invariants.NewClaim("yo-iterations", "Yo-Yo", "From s sources one is left after k iterations, where F(k+2) is the last Fibonacci number up to s. Pruning ends the election in one more.")
	IterationCost = invariants.NewClaim("yo-iteration-cost", "Yo-Yo", "Set-up takes 2m messages, and an iteration one value and one vote per link.")
	YoYoCost      = invariants.NewClaim("yo-total-cost", "Yo-Yo", "A run takes at most 2m (k + 2) + n - 1 messages.")
)

var (
	severalComponents = invariants.NewMark("election: several components")
	loneNode          = invariants.NewMark("election: a node with no road")
	tiedWeights       = invariants.NewMark("mega-merger: tied weights")
	topLevel          = invariants.NewMark("mega-merger: the level bound is met, at level 4 or more")
	internalTreeRoad  = invariants.NewMark("mega-merger: \"internal\" on a road of the tree")
	longElection      = invariants.NewMark("yo-yo: the iteration bound is met, at 4 or more")

	actMarks [model.Acts]invariants.Mark
	marked   acts
)

// The marks that a campaign of each protocol must reach, and those that only reordering links reach.
var (
	MegaMergerMarks = append(markActs("mega-merger", model.FriendlyMerger, model.AbsorbedInSearch, model.AbsorbedAfterSearch,
		model.QueriesCrossed, model.OutsideWaits, model.UnfriendlyWaits, model.UndecidedWaits),
		woken, severalComponents, loneNode, tiedWeights, topLevel, internalTreeRoad)
	MegaMergerReorderMarks = markActs("mega-merger", model.EarlyMinimum, model.OutdatedCityNews)

	YoYoMarks        = append(markActs("yo-yo", model.VoteNo, model.EarlyYo), woken, severalComponents, loneNode, longElection)
	PruningMarks     = markActs("yo-yo", model.PruneYes, model.PruneNo, model.Retire)
	YoYoReorderMarks = markActs("yo-yo", model.OvertakingYo)

	woken = markActs("election", model.WokenByMessage)[0]
)

// acts is a set of them.
type acts uint64

func (s *acts) add(a model.Act)     { *s |= 1 << (a % 64) }
func (s acts) has(a model.Act) bool { return s>>a&1 == 1 }

func markActs(protocol string, list ...model.Act) (marks []invariants.Mark) {
	for _, a := range list {
		actMarks[a] = invariants.NewMark(protocol + ": " + a.String())
		marked.add(a)
		marks = append(marks, actMarks[a])
	}
	return marks
}
