package reduce

import (
	"gonum.org/v1/gonum/stat/combin"

	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
	"example.com/turnstile/seq"
)

// SomeOrder is Lemma B.3 as it is stated, with no rule for finding the order and no word of the answers.
var SomeOrder = invariants.NewClaim("some-order", "Lemma B.3",
	"Some order of the requests gives the same data structure on the sequential controller.")

// MaxSearch is the most requests whose orders are all tried.
const MaxSearch = 6

// CheckSomeOrder tries every order of a short history. When the sort has failed, this tells a
// wrong sort from an execution that refutes the lemma. Longer histories are left alone.
func CheckSomeOrder(h *History, final *model.Snapshot, v *invariants.Verdict) {
	n := len(h.requests)
	if n == 0 || n > MaxSearch {
		return
	}
	var (
		c     seq.Controller
		state model.Snapshot
		order = make([]int, n)
	)
	for all := combin.NewPermutationGenerator(n, n); all.Next(); {
		c.Reset(h.scenario, "", func(model.Event) {})
		for _, i := range all.Permutation(order) {
			c.Serve(i)
		}
		if c.Snapshot(&state); sameState(&state, final) {
			return
		}
	}
	v.Fail(SomeOrder, "none of the %d orders of the requests gives this data structure sequentially", combin.NumPermutations(n, n))
}
