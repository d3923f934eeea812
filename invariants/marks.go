package invariants

import (
	"iter"
	"math/bits"
)

// Mark is a case that a campaign must reach for its silence to mean anything.
type Mark uint8

var markNames []string

// NewMark declares a mark. Call it from a package-level var.
func NewMark(name string) Mark {
	if len(markNames) == MaxMarks {
		panic("invariants: too many marks")
	}
	markNames = append(markNames, name)
	return Mark(len(markNames) - 1)
}

func (m Mark) String() string { return markNames[m] }

// MaxMarks is how many marks a program may declare.
const MaxMarks = 256

// Marks is the set of marks that one run reached.
type Marks [MaxMarks / 64]uint64

// Reach adds m.
func (s *Marks) Reach(m Mark) { s[m/64] |= 1 << (m % 64) }

// ReachIf adds m if the case arose.
func (s *Marks) ReachIf(arose bool, m Mark) {
	if arose {
		s.Reach(m)
	}
}

// Has tells whether m was reached.
func (s *Marks) Has(m Mark) bool { return s[m/64]>>(m%64)&1 == 1 }

// All yields the marks reached.
func (s *Marks) All() iter.Seq[Mark] {
	return func(yield func(Mark) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(Mark(64*i + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}
