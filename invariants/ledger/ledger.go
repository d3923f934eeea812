// Package ledger says, for each statement of the two sources, whether it survived testing and where
// the evidence is. It is data: it names checkers, tests, protocols and files, and its own tests
// fail when a name leads nowhere. docs/claims.md is generated from it.
//
// It imports invariants.
package ledger

import (
	"slices"
	"strings"

	"example.com/turnstile/invariants"
)

// Status is what testing has shown of a statement.
type Status string

// The statuses. Meaning explains each.
const (
	Holds     Status = "holds"
	Repaired  Status = "repaired"
	Refuted   Status = "refuted"
	Unchecked Status = "unchecked"
)

// Statuses lists them all.
var Statuses = []Status{Holds, Repaired, Refuted, Unchecked}

// Meaning says how much the status claims.
func (s Status) Meaning() string {
	return map[Status]string{
		Holds:     "No violation was found in the runs stated, on the protocols as other rows repair them. That is evidence, not proof.",
		Repaired:  "It fails as written, and no violation was found after the change that the row names.",
		Refuted:   "It fails as written, and no repair is known. The checkers test the weaker statement that the row gives.",
		Unchecked: "Nothing tests it, for the reason that the row gives.",
	}[s]
}

// Notation explains the letters that the rows use and the sources do not.
const Notation = "K is the number of children of removed nodes, summed over a run. S1, D4, A1, G2, Y3 and the like are errata."

// Row is one statement, or one part of a statement whose parts fare differently.
type Row struct {
	// ID never changes, and is no checker's id.
	ID string `json:"id"`
	// Source is where it is stated, such as "Lemma B.3".
	Source string `json:"source"`
	// Topic is a few words that tell the row from the others of its source.
	Topic string `json:"topic"`
	// Statement is a paraphrase of what the source says, right or wrong.
	Statement string `json:"statement"`
	Status    Status `json:"status"`
	// Finding gives the reason for the status: what is checked, what is not, and what had to change.
	Finding string `json:"finding"`
	// Checkers has the ids of the claims that test it, as violations name them.
	Checkers []string `json:"checkers,omitempty"`
	// Protocols names the campaigns that run those checkers.
	Protocols []string `json:"protocols,omitempty"`
	// Cases has the beginnings of the names of the marks that matter most to it.
	Cases []string `json:"-"`
	// Tests are written as folder.Function.
	Tests  []string `json:"tests,omitempty"`
	Errata []string `json:"errata,omitempty"`
	// Counterexamples are saved runs, by their paths in the repository.
	Counterexamples []string `json:"counterexamples,omitempty"`
}

// Title names the row for people.
func (r Row) Title() string { return r.Source + ": " + r.Topic }

// Concerns tells whether a mark is one of the row's hard cases.
func (r Row) Concerns(mark string) bool {
	return slices.ContainsFunc(r.Cases, func(beginning string) bool { return strings.HasPrefix(mark, beginning) })
}

// Section is the rows of one part of a source.
type Section struct {
	Title string
	Rows  []Row
}

// Sections is the ledger.
var Sections = []Section{
	{"The sequential controller", sequential},
	{"The distributed controller", distributed},
	{"Applications", applications},
	{"Mega-Merger", megaMerger},
	{"Yo-Yo", yoYo},
}

// Rows lists the rows of all sections.
func Rows() (rows []Row) {
	for _, s := range Sections {
		rows = append(rows, s.Rows...)
	}
	return rows
}

// Find lists the rows that have a name as their id, source, number (such as B.3) or status, or among
// their checkers or errata. Letter case does not matter.
func Find(name string) []Row {
	return slices.DeleteFunc(Rows(), func(r Row) bool {
		_, number, _ := strings.Cut(r.Source, " ")
		names := slices.Concat([]string{r.ID, r.Source, number, string(r.Status)}, r.Checkers, r.Errata)
		return !slices.ContainsFunc(names, func(known string) bool { return known != "" && strings.EqualFold(known, name) })
	})
}

// Checker is a claim that violations and --claim name, with the rows that rest on it.
type Checker struct {
	ID        string   `json:"id"`
	Source    string   `json:"source"`
	Statement string   `json:"statement"`
	Rows      []string `json:"rows"`
}

// OwnBound is the one checker that is in no row, as it tests a user's claim and not a source's.
// Package blackbox declares it, and the command does not link that.
var OwnBound = Checker{ID: "cost", Source: "your Bound", Statement: "A run takes no more messages than the bound that its author gives.", Rows: []string{}}

// Checkers lists, by id, the checkers of these rows that are linked into the program.
func Checkers(rows ...Row) []Checker {
	list := []Checker{}
	for _, claim := range invariants.Claims() {
		c := Checker{ID: claim.ID, Source: claim.Source, Statement: claim.Statement}
		for _, r := range rows {
			if slices.Contains(r.Checkers, c.ID) {
				c.Rows = append(c.Rows, r.ID)
			}
		}
		if c.Rows != nil {
			list = append(list, c)
		}
	}
	slices.SortFunc(list, func(a, b Checker) int { return strings.Compare(a.ID, b.ID) })
	return list
}

// list splits names at spaces, which keeps the rows short.
func list(names string) []string { return strings.Fields(names) }

// saved gives the paths of the runs in testdata/errata that have these names.
func saved(names string) (paths []string) {
	for _, name := range list(names) {
		paths = append(paths, "testdata/errata/"+name+".json")
	}
	return paths
}

// Tests that several rows cite.
const (
	explored   = "properties/exhaustive.TestSlices"
	worstCases = "properties/adversary.TestSavedWorstCases"
)

// tests adds to the named ones the campaign that runs every checker on every protocol.
func tests(names string) []string { return list("properties.TestCampaign " + names) }
