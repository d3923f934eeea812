package model

import (
	"fmt"
	"math"
)

// Factor is how far an estimate may be from the truth. It is read to six decimal places.
type Factor float64

// DefaultFactor is the factor of a run that gives none.
const DefaultFactor Factor = 2

// Million is the denominator of a Factor.
const Million = 1_000_000

// Millionths is f as a whole number, so that budgets and checks need no rounding.
func (f Factor) Millionths() int64 { return int64(math.Round(float64(f) * Million)) }

// Validate refuses a factor that no estimate can keep, or that is too large to mean anything.
func (f Factor) Validate() error {
	if !(f >= 1.000001 && f <= 1000) {
		return fmt.Errorf("beta is %v: it must be from 1.000001 to 1000", float64(f))
	}
	return nil
}

// Terms is what an application asks of the adaptive controller. The zero value is Theorem 3.5's.
type Terms struct {
	// Size, unless 0, ends an iteration before the number of nodes can move by this factor.
	Size Factor
	// Count, unless 0, ends an iteration before the number of grants can grow by this factor.
	Count Factor
	// LeavesOnly makes a request to remove a node that has children void (Claim C.2).
	LeavesOnly bool
}

// changes is how many insertions and removals an iteration that starts on n nodes allows.
func (t Terms) changes(n int64) int64 {
	most := n / 2
	if t.Size != 0 {
		beta := t.Size.Millionths()
		most = min(most, n*(beta-Million)/beta)
	}
	return max(most, 1)
}

// allowance is how many of the unused permits the next iteration may grant.
func (p *Parameters) allowance(unused int64) int64 {
	if p.Count == 0 {
		return unused
	}
	return min(unused, max(Product(p.M-unused, p.Count.Millionths()-Million)/Million, 1))
}

// rationed tells whether an application's terms may make the budget of account a very small.
func (t Terms) rationed(a Account) bool {
	return a == Changes && t.Size != 0 || a == Permits && t.Count != 0
}
