package controller_test

import (
	"slices"
	"testing"

	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
	"example.com/turnstile/properties"
	"example.com/turnstile/properties/controller"
	"example.com/turnstile/properties/trial"
	"example.com/turnstile/reduce"
)

// A checker that the trial stops calling objects to nothing. It then leaves no cost and no mark.
func TestEveryCheckerIsCalled(t *testing.T) {
	c := properties.Campaign{Protocol: controller.Protocol(model.Basic), Seed: 1}
	sequential := []string{"liveness", "moves", "moves-basic"}
	distributed := slices.Concat(sequential, []string{"messages", "messages-basic", "handshakes", "message-bits", "memory-bits",
		"a granted request arrives after another's grant"})
	for _, m := range reduce.Marks {
		distributed = append(distributed, m.String())
	}
	for alone, wanted := range map[bool][]string{true: sequential, false: distributed} {
		var v invariants.Verdict
		traces := map[string]bool{}
		for number := range int64(100) {
			run := c.Case(number)
			run.Sequential = alone
			trial.Execute(new(controller.Trial), run, trial.Options{}, &v)
			for _, cost := range v.Costs {
				traces[cost.Claim] = true
			}
			for m := range v.Marks.All() {
				traces[m.String()] = true
			}
		}
		for _, trace := range wanted {
			if !traces[trace] {
				t.Errorf("no run measured or reached %q", trace)
			}
		}
	}
}

func TestNaiveRunsOnReorderingLinksNeedNoHandshake(t *testing.T) {
	c := properties.Campaign{Protocol: controller.Protocol(model.Basic), Runs: 300, Reorder: true, Size: trial.Size{Naive: true}}
	if outcome, err := c.Run(t.Context()); err != nil || outcome.Failure != nil {
		t.Errorf("%v, %+v", err, outcome)
	}
}
