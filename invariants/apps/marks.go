package apps

import (
	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
)

var (
	slackUsed     = invariants.NewMark("an estimate needs its slack of one")
	factorReached = invariants.NewMark("an estimate is off by all of its factor")

	namedFromFiller = invariants.NewMark("a new node's name comes from a filler")
	serialsHanded   = invariants.NewMark("a removed node hands serial numbers to its parent")
	longName        = invariants.NewMark("a name is above 3n")

	removed = [...]invariants.Mark{
		invariants.NewMark("a leaf is removed under labels"),
		invariants.NewMark("a node with one child is removed under labels"),
		invariants.NewMark("a node with several children is removed under labels (A1)"),
	}
	insertedUnderLabels = invariants.NewMark("an internal node is added under labels")
	askedDuringRebuild  = invariants.NewMark("a query is answered from old labels during a rebuild")
	changeBeforeDrop    = invariants.NewMark("the tree changes while some nodes still hold old labels")
	shortcutTaken       = invariants.NewMark("a shortest path takes a non-tree edge")
)

// Marks lists the cases that a campaign on a must reach.
func Marks(a model.Application) []invariants.Mark {
	marks := invariants.ApplicationMarks()
	switch a {
	case model.Tokens, model.Estimate:
		return append(marks, slackUsed, factorReached)
	case model.Names:
		return append(marks, namedFromFiller, serialsHanded, longName)
	case model.Distance:
		marks = append(marks, shortcutTaken)
	case model.NCA:
		marks = append(marks, insertedUnderLabels)
	default:
		marks = append(marks, insertedUnderLabels, removed[1], removed[2])
	}
	return append(marks, removed[0], askedDuringRebuild, changeBeforeDrop)
}
