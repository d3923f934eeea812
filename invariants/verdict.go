package invariants

import (
	"fmt"
	"slices"
)

// Claim is one statement that a checker tests.
type Claim struct {
	// ID never changes: scripts and saved counterexamples name it.
	ID string
	// Source is where the papers state it, such as "Lemma B.3".
	Source string
	// Statement says what is checked.
	Statement string
}

var claims []*Claim

// NewClaim declares a claim. Call it from a package-level var.
func NewClaim(id, source, statement string) *Claim {
	c := &Claim{id, source, statement}
	claims = append(claims, c)
	return c
}

// Claims lists the claims of every checker linked into the program.
func Claims() []*Claim { return slices.Clone(claims) }

// Claims that every protocol is held to.
var (
	Terminates = NewClaim("terminates", "Section 2.1", "A run ends within its limit of steps.")
	Defined    = NewClaim("defined", "Section 2.1", "The protocol never meets a case for which it has no rule.")
)

// Violation is a claim that failed, and how.
type Violation struct {
	Claim   string `json:"claim"`
	Source  string `json:"source"`
	Message string `json:"message"`
}

func (v Violation) String() string { return fmt.Sprintf("%s (%s): %s", v.Claim, v.Source, v.Message) }

// Cost is a measured figure beside the bound that a claim puts on it.
type Cost struct {
	Claim    string `json:"claim"`
	What     string `json:"what"`
	Measured int64  `json:"measured"`
	Bound    int64  `json:"bound"`
}

// Ratio is how much of its bound the cost uses.
func (c Cost) Ratio() float64 { return float64(c.Measured) / float64(max(c.Bound, 1)) }

// Verdict gathers what the checkers find in one run.
type Verdict struct {
	// Violations has the first failure of each claim, in the order found.
	Violations []Violation
	Costs      []Cost
	Marks      Marks
}

// Reset empties the verdict and keeps its memory.
func (v *Verdict) Reset() { *v = Verdict{Violations: v.Violations[:0], Costs: v.Costs[:0]} }

// Fail records that c does not hold.
func (v *Verdict) Fail(c *Claim, format string, args ...any) {
	if !v.Breaks(c.ID) {
		v.Violations = append(v.Violations, Violation{c.ID, c.Source, fmt.Sprintf(format, args...)})
	}
}

// Breaks tells whether the claim with this id failed.
func (v *Verdict) Breaks(id string) bool {
	return slices.ContainsFunc(v.Violations, func(x Violation) bool { return x.Claim == id })
}

// Failed tells whether any claim failed.
func (v *Verdict) Failed() bool { return len(v.Violations) > 0 }

// Bound records a cost, and fails c if it is over its bound.
func (v *Verdict) Bound(c *Claim, what string, measured, bound int64) {
	v.Costs = append(v.Costs, Cost{c.ID, what, measured, bound})
	if measured > bound {
		v.Fail(c, "%s: %d, over the bound of %d", what, measured, bound)
	}
}
