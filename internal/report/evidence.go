package report

import (
	"slices"

	"example.com/turnstile/invariants"
	"example.com/turnstile/invariants/ledger"
	"example.com/turnstile/model"
	"example.com/turnstile/properties"
)

// hardCase is a mark, and the runs that reached it.
type hardCase struct {
	Name string
	Runs int64
}

type hardCases []hardCase

// Reached counts the cases that some run reached.
func (cases hardCases) Reached() (n int) {
	for _, c := range cases {
		if c.Runs > 0 {
			n++
		}
	}
	return n
}

// casesOf lists the marks that any of these campaigns should reach, with the runs of all that did.
func casesOf(outcomes ...*properties.Outcome) (cases hardCases) {
	var marks []invariants.Mark
	for _, o := range outcomes {
		p, _ := properties.Lookup(o.Protocol) // the plan has been validated
		if marks = append(marks, p.Marks...); p.Name == string(model.Basic) {
			marks = append(marks, invariants.PaperScaleMarks()...)
		}
	}
	slices.Sort(marks)
	for _, m := range slices.Compact(marks) {
		c := hardCase{Name: m.String()}
		for _, o := range outcomes {
			c.Runs += o.Reached[c.Name]
		}
		cases = append(cases, c)
	}
	return cases
}

// evidence is a row of the ledger, with what this report's campaigns did about it.
type evidence struct {
	ledger.Row
	// Executions counts the runs of the row's protocols.
	Executions int64
	Cases      hardCases
	Checks     []check
	Violated   bool
}

// check is one of a row's checkers.
type check struct {
	ledger.Checker
	// Compared counts the runs in which it compared a cost with a bound. It is 0 if it has no bound.
	Compared int64
}

func (r *Report) evidenceFor(row ledger.Row) evidence {
	e := evidence{Row: row}
	outcomes := slices.DeleteFunc(slices.Clone(r.Campaigns), func(o *properties.Outcome) bool { return !slices.Contains(row.Protocols, o.Protocol) })
	for _, o := range outcomes {
		e.Executions += o.Executions
	}
	e.Cases = slices.DeleteFunc(casesOf(outcomes...), func(c hardCase) bool { return !row.Concerns(c.Name) })
	for _, checker := range ledger.Checkers(row) {
		c := check{Checker: checker}
		for _, o := range outcomes {
			var most int64 // a checker may bound several costs of one run
			for _, cost := range o.Costs {
				if cost.Claim == c.ID {
					most = max(most, cost.Runs)
				}
			}
			c.Compared += most
		}
		e.Checks = append(e.Checks, c)
		e.Violated = e.Violated || slices.ContainsFunc(r.Findings, func(f *properties.Finding) bool {
			return slices.Contains(row.Protocols, f.Story.Run.Protocol) && f.Story.Verdict.Breaks(c.ID)
		})
	}
	return e
}

// closest is the run, over all the campaigns, that came nearest to one bound.
type closest struct {
	properties.Closest
	Protocol string
}

func (r *Report) closest() (list []closest) {
	for _, o := range r.Campaigns {
		for _, c := range o.Costs {
			i := slices.IndexFunc(list, func(old closest) bool { return old.Claim == c.Claim && old.What == c.What })
			if i < 0 {
				list = append(list, closest{c, o.Protocol})
				continue
			}
			runs := list[i].Runs + c.Runs
			if c.Ratio() > list[i].Ratio() {
				list[i] = closest{c, o.Protocol}
			}
			list[i].Runs = runs
		}
	}
	return list
}
