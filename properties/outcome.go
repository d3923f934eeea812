package properties

import (
	"cmp"
	"slices"

	"example.com/turnstile/dist/network"
	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
)

// Outcome is what a campaign did and found.
type Outcome struct {
	Protocol string `json:"protocol"`
	// Executions counts the runs that were checked, and Messages what they sent. Neither counts replays.
	Executions int64 `json:"executions"`
	Messages   int64 `json:"messages"`
	// Reached counts, for each mark, the runs that reached it.
	Reached map[string]int64 `json:"reached"`
	// Costs has, for each bound, the run that came closest to it.
	Costs []Closest `json:"costs"`
	// Failure is the first run that broke a claim.
	Failure *Failure `json:"failure,omitempty"`
	// Others counts the runs that broke only claims other than the one that the campaign looks for.
	Others int64 `json:"others,omitempty"`
	// Stopped is set if the campaign was cut short without a failure.
	Stopped bool `json:"stopped"`
}

// Closest is the run, among those that measured one cost, with the greatest ratio to its bound.
type Closest struct {
	invariants.Cost
	Number int64 `json:"run"`
	// Runs counts the runs that measured this cost.
	Runs int64 `json:"runs"`
}

// Failure is a run of a campaign that breaks a claim.
type Failure struct {
	Number int64      `json:"run"`
	Claim  string     `json:"claim"`
	Run    *model.Run `json:"-"`
}

// Merge adds the outcome of other runs of the same campaign, such as another shard's.
func (o *Outcome) Merge(other *Outcome) {
	o.Executions, o.Messages, o.Stopped = o.Executions+other.Executions, o.Messages+other.Messages, o.Stopped || other.Stopped
	if o.Others += other.Others; o.Reached == nil {
		o.Reached = map[string]int64{}
	}
	for mark, runs := range other.Reached {
		o.Reached[mark] += runs
	}
	for _, c := range other.Costs {
		o.note(c)
	}
	slices.SortFunc(o.Costs, func(a, b Closest) int { return cmp.Or(cmp.Compare(a.Claim, b.Claim), cmp.Compare(a.What, b.What)) })
	if f := other.Failure; f != nil && (o.Failure == nil || f.Number < o.Failure.Number) {
		o.Failure = f
	}
}

func (o *Outcome) note(c Closest) {
	for i := range o.Costs {
		if old := &o.Costs[i]; old.What == c.What && old.Claim == c.Claim {
			if old.Runs += c.Runs; cmp.Or(cmp.Compare(c.Ratio(), old.Ratio()), cmp.Compare(c.Bound, old.Bound), cmp.Compare(old.Number, c.Number)) > 0 {
				old.Cost, old.Number = c.Cost, c.Number
			}
			return
		}
	}
	o.Costs = append(o.Costs, c)
}

// Unreached lists those of marks that no run reached.
func (o *Outcome) Unreached(marks []invariants.Mark) []string {
	names := []string{}
	for _, m := range marks {
		if o.Reached[m.String()] == 0 {
			names = append(names, m.String())
		}
	}
	return names
}

// tally is an Outcome while a worker adds to it, with the marks in an array.
type tally struct {
	Outcome
	reached [invariants.MaxMarks]int64
}

func (t *tally) add(net network.Network, v *invariants.Verdict, number int64) {
	if t.Executions++; net != nil {
		t.Messages += net.Messages()
	}
	for m := range v.Marks.All() {
		t.reached[m]++
	}
	for _, c := range v.Costs {
		t.note(Closest{c, number, 1})
	}
}

func (t *tally) outcome() *Outcome {
	t.Reached = map[string]int64{}
	for m, runs := range t.reached {
		if runs > 0 {
			t.Reached[invariants.Mark(m).String()] = runs
		}
	}
	return &t.Outcome
}
