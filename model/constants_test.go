package model_test

import (
	"math"
	"math/big"
	"testing"

	"example.com/turnstile/model"
)

// A bound that wrapped, or stopped too soon, would pass or fail runs at random.
func TestProductAndSumStopAtTheGreatestInt64(t *testing.T) {
	capped := func(x *big.Int) int64 {
		if x.IsInt64() {
			return x.Int64()
		}
		return math.MaxInt64
	}
	values := []int64{0, 1, 2, 3, 1 << 31, 1<<32 - 1, 1 << 32, 1 << 62, math.MaxInt64 - 1, math.MaxInt64}
	for _, a := range values {
		for _, b := range values {
			x, y := big.NewInt(a), big.NewInt(b)
			if got, want := model.Product(a, b), capped(new(big.Int).Mul(x, y)); got != want {
				t.Errorf("Product(%d, %d) = %d, want %d", a, b, got, want)
			}
			if got, want := model.Sum(a, b), capped(new(big.Int).Add(x, y)); got != want {
				t.Errorf("Sum(%d, %d) = %d, want %d", a, b, got, want)
			}
		}
	}
}
