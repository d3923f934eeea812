package invariants_test

import (
	"fmt"
	"testing"

	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
)

func TestConstantsFire(t *testing.T) {
	// On 7 nodes U is 14, whose logarithm is 4. The change counter is a (3, 1)-controller.
	s, it := &model.Scenario{M: 200, W: 5, Parents: path(7)}, model.Iteration{M: 200, W: 100, Nodes: 7}
	for id, right := range []model.Budget{
		model.Permits: {M: 200, W: 100, U: 14, Constants: model.Constants{Phi: 3, Psi: 16}},
		model.Changes: {M: 3, W: 1, U: 14, Constants: model.Constants{Phi: 1, Psi: 224}},
	} {
		check := func(b model.Budget, claim *invariants.Claim) {
			v := new(invariants.Verdict)
			invariants.CheckBudget(s, it, model.Account(id), b, v)
			expect(t, fmt.Sprintf("%+v", b), v, claim)
		}
		check(right, nil)
		b := right
		for _, field := range []*int64{&b.M, &b.W, &b.U, &b.Phi, &b.Psi} {
			for _, off := range []int64{-1, 1} {
				b = right
				*field += off
				check(b, invariants.Constants)
			}
		}
		right.Overridden = true
		check(right, invariants.Constants)
	}
	for it, claim := range map[model.Iteration]*invariants.Claim{
		{M: 60, W: 25, Nodes: 7}: nil,
		{M: 60, W: 30, Nodes: 7}: invariants.Constants,
		{M: 60, W: 24, Nodes: 7}: invariants.Constants,
		{M: 59, W: 25, Nodes: 7}: invariants.Constants,
		{M: 60, W: 25, Nodes: 8}: invariants.Constants,
	} {
		v := new(invariants.Verdict)
		invariants.CheckIteration(s, it, 7, 60, 60, 25, v)
		expect(t, fmt.Sprintf("%+v", it), v, claim)
	}
}

// The engines' parameters are taken at the start, so a scenario that changes later disagrees with them.
func TestEachChangeoverHasItsConstantsChecked(t *testing.T) {
	for words, change := range map[string]func(*model.Scenario){
		"run with":            func(s *model.Scenario) { s.Psi = 2 },
		"an iteration starts": func(s *model.Scenario) { s.W = 7 },
	} {
		s := &model.Scenario{Controller: model.Iterated, M: 8, W: 1, U: 1, Parents: path(1), Requests: make([]model.Request, 1)}
		checker, v := follow(s)
		change(s)
		checker.Observe(parcel(model.Changeover, 0, 1, 0, 8))
		expectWords(t, "a changeover", v, words)
	}
}

func TestOnlyAdaptiveCountsChanges(t *testing.T) {
	v := new(invariants.Verdict)
	invariants.CheckBudget(&model.Scenario{M: 1, W: 1, U: 1}, model.Iteration{}, model.Changes, model.Budget{}, v)
	expectWords(t, "basic", v, "has no change counter")
}
