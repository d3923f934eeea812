package model

import "math/bits"

// Constants are the two scales of Section 3.1. A level-k package holds 2^k Phi permits, and
// serves requests from up to 2^(k+1) Psi hops below it.
type Constants struct{ Phi, Psi int64 }

// farthest is more than any distance, so every greater psi behaves like it.
const farthest = 1 << 32

// PaperConstants gives phi and psi for at most u nodes and waste w. The logarithm is rounded up,
// and w = 0 counts as 1 (erratum S3); psi then exceeds every distance, so nothing is wasted.
func PaperConstants(u, w int64) Constants {
	w = max(w, 1)
	return Constants{Phi: max(w/u/2, 1), Psi: min(Product(4, Lambda(u), (u-1)/w+1), farthest)}
}

// Lambda is the paper's log(U+2), rounded up.
func Lambda(u int64) int64 { return int64(bits.Len64(uint64(u) + 1)) }
