package exhaustive

import (
	"cmp"
	"slices"

	"example.com/turnstile/dist/explore"
	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
	"example.com/turnstile/properties/trial"
)

// Outcome is what a search or a sweep did and found.
type Outcome struct {
	// Cases counts the inputs whose schedules were all checked.
	Cases int64 `json:"cases"`
	explore.Counts
	// Costs has, for each bound, the cost that came closest to it.
	Costs []invariants.Cost `json:"-"`
	// Marks has the hard cases that the judged runs reached.
	Marks invariants.Marks `json:"-"`
	// Failure is the first schedule that broke a claim.
	Failure *Failure `json:"-"`
	// Stopped is set if the context ended first.
	Stopped bool `json:"-"`
}

// Failure is a run, with a replay schedule, that breaks a claim.
type Failure struct {
	Protocol *trial.Protocol
	Run      *model.Run
	Claim    string
}

// Complete tells whether every schedule was checked. A failure ends a search early.
func (o *Outcome) Complete() bool { return !o.Stopped && o.Failure == nil }

func (o *Outcome) note(costs []invariants.Cost, marks invariants.Marks) {
	for i, word := range marks {
		o.Marks[i] |= word
	}
	for _, c := range costs {
		i := slices.IndexFunc(o.Costs, func(old invariants.Cost) bool { return old.What == c.What && old.Claim == c.Claim })
		if i < 0 {
			o.Costs = append(o.Costs, c)
		} else if old := &o.Costs[i]; cmp.Or(cmp.Compare(c.Ratio(), old.Ratio()), cmp.Compare(c.Bound, old.Bound)) > 0 {
			*old = c
		}
	}
}

// merge adds the outcome of later cases.
func (o *Outcome) merge(later *Outcome) {
	o.Cases, o.Stopped, o.Failure = o.Cases+later.Cases, o.Stopped || later.Stopped, cmp.Or(o.Failure, later.Failure)
	o.Counts.Add(later.Counts)
	o.note(later.Costs, later.Marks)
}
