package sweep

import (
	"context"
	"math"
	"testing"

	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
	"example.com/turnstile/properties/controller"
	"example.com/turnstile/properties/trial"
)

func runOn(t *testing.T, kind model.Controller, series Series, x int64, unit Unit) (cost int64, s *model.Scenario) {
	p := controller.Protocol(kind)
	under, run := new(controller.Trial), series.run(p, x, 1)
	run.Scenario.Controller, run.Sequential = kind, unit == Moves
	var v invariants.Verdict
	if trial.Execute(under, run, trial.Options{Sampled: true}, &v); v.Failed() {
		t.Fatal(v.Violations)
	}
	result := under.Result().(*controller.Result)
	if unit == Messages {
		return result.ByKind.Agent + result.ByKind.Wave, run.Scenario
	}
	return result.Moves, run.Scenario
}

// The check of Lemma 3.4 can fail: on the same requests, the trivial controller does fail it.
func TestTrivialControllerFailsThePolylogarithmicBound(t *testing.T) {
	const ratio = 300_000
	trivial, s := runOn(t, model.Trivial, ByRatio, ratio, Moves)
	iterated, _ := runOn(t, model.Iterated, ByRatio, ratio, Moves)
	if bound := invariants.IteratedMoveBound(s.M, s.W, s.U); trivial <= bound || iterated > bound {
		t.Errorf("the trivial controller makes %d moves and the iterated one %d; the bound of %d should lie between", trivial, iterated, bound)
	}
}

func TestTrivialCostIsTheEngines(t *testing.T) {
	for _, series := range AllSeries {
		for _, unit := range []Unit{Moves, Messages} {
			if measured, s := runOn(t, model.Trivial, series, 100, unit); measured != trivialCost(s, unit) {
				t.Errorf("series %s: %d %s were run, and %d summed", series, measured, unit, trivialCost(s, unit))
			}
		}
	}
}

func TestGrowth(t *testing.T) {
	r, err := Run(t.Context(), Size{Nodes: 3000, Ratio: 30_000, Distributed: 50_000}, 1, nil)
	if err != nil || len(r.Violations) > 0 || r.Stopped {
		t.Fatal(err, r)
	}
	for _, row := range r.Rows {
		if row.Measured <= 0 || row.Measured > row.Bound {
			t.Errorf("%+v", row)
		}
	}
	checked := 0
	for _, f := range r.Fits {
		if f.Unit != Moves {
			continue
		}
		// The trivial controller costs n M, and with W = 1 so does the basic one.
		trivial, least, most := 2.0, 1.0, 1.85
		if f.Series == ByRatio && f.Protocol == string(model.Basic) {
			trivial, least, most = 1, 0.95, 1.05
		} else if f.Series == ByRatio {
			trivial, least, most = 1, 0, 0.4
		}
		if checked++; math.Abs(f.Trivial-trivial) > 0.05 || f.Exponent < least || f.Exponent > most {
			t.Errorf("%+v: want an exponent from %v to %v, and %v for the trivial controller", f, least, most, trivial)
		}
	}
	if checked != 10 {
		t.Errorf("%d curves of moves were fitted", checked)
	}
}

func TestRefusedAndStopped(t *testing.T) {
	for _, size := range []Size{{}, {Nodes: 100, Ratio: -1}, {Nodes: 1 << 40, Ratio: 10}} {
		if _, err := Run(t.Context(), size, 1, nil); err == nil {
			t.Errorf("%+v is accepted", size)
		}
	}
	ctx, stop := context.WithCancel(t.Context())
	if r, _ := Run(ctx, Full, 1, func(int64) { stop() }); !r.Stopped || len(r.Rows) != 2 {
		t.Errorf("stopped after the first point, it gives\n%v", r)
	}
	stop()
}
