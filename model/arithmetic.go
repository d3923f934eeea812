package model

import (
	"math"
	"math/bits"
)

// Product multiplies non-negative numbers, and stops at the greatest int64 rather than wrap.
func Product(factors ...int64) int64 {
	product := uint64(1)
	for _, f := range factors {
		var hi uint64
		if hi, product = bits.Mul64(product, uint64(f)); hi != 0 || product > math.MaxInt64 {
			product = math.MaxInt64
		}
	}
	return int64(product)
}

// Sum adds non-negative numbers, and stops at the greatest int64 rather than wrap.
func Sum(terms ...int64) (sum int64) {
	for _, t := range terms {
		sum += min(t, math.MaxInt64-sum)
	}
	return sum
}
