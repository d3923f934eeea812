package network

import (
	"math/bits"
	"math/rand/v2"
)

// dice is Knuth's 64-bit linear congruential generator. It is cheaper than a PCG, and only its good,
// high bits are read.
type dice uint64

// newDice spreads the seeds, as neighbouring states would start alike.
func newDice(seed uint64) dice { return dice(rand.NewPCG(seed, 0x7475726e).Uint64()) }

// below draws from 0 to n-1. Its bias is at most n/2^64.
func (d *dice) below(n int) int {
	*d = *d*6364136223846793005 + 1442695040888963407
	hi, _ := bits.Mul64(uint64(*d), uint64(n))
	return int(hi)
}
