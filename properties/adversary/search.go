// Package adversary asks how tight the bounds are. It anneals over inputs and schedules to push one
// measured cost toward its bound, with every checker on.
//
// It imports model, seq, invariants, properties and properties/trial.
package adversary

import (
	"context"
	"math"
	"math/rand/v2"

	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
	"example.com/turnstile/properties"
	"example.com/turnstile/properties/trial"
)

// Search is one attempt on a goal. The same Search gives the same result.
type Search struct {
	Goal *Goal
	// Nodes is the size of the input, and Steps how many changes to it are tried.
	Nodes, Steps int
	// Psi, unless 0, replaces the paper's. Waste is still measured against W.
	Psi  int64
	Seed uint64
}

// Worst is the run that came closest to the bound, or the first to break a claim.
type Worst struct {
	Run *model.Run
	invariants.Cost
	Violations []invariants.Violation
	// Steps counts the changes that were tried.
	Steps int
}

// Run searches until its steps are done or ctx ends.
func (s Search) Run(ctx context.Context) (*Worst, error) {
	p, err := properties.Lookup(s.Goal.Protocol)
	if err != nil {
		return nil, err
	}
	r := rand.New(rand.NewPCG(s.Seed, 0))
	current, err := s.Goal.start(ctx, p, s)
	if err == nil {
		err = p.Accepts(current)
	}
	if err != nil {
		return nil, err
	}
	t, v := p.New(), new(invariants.Verdict)
	worst := s.Goal.measure(t, current, v)
	score := worst.Ratio()
	for worst.Steps < s.Steps && ctx.Err() == nil && len(worst.Violations) == 0 {
		worst.Steps++
		next := current.Clone()
		for again := true; again; again = r.IntN(3) == 0 {
			s.Goal.change(next, r)
		}
		if p.Accepts(next) != nil {
			continue
		}
		found := s.Goal.measure(t, next, v)
		// A small loss is sometimes taken at first, and hardly ever by the end.
		temperature := 0.002 * math.Pow(0.01, float64(worst.Steps)/float64(s.Steps)) * worst.Ratio()
		if found.Ratio() >= score-temperature*r.ExpFloat64() {
			current, score = next, found.Ratio()
		}
		if found.Ratio() > worst.Ratio() || len(found.Violations) > 0 {
			found.Steps, worst = worst.Steps, found
		}
	}
	return worst, nil
}

// MeasuresWaste tells whether g may have a Psi. The other goals' bounds hold only for the paper's.
func (g *Goal) MeasuresWaste() bool { return g.Claim == invariants.Liveness.ID }

// Measure runs a saved case, and gives the cost that the goal is about.
func (g *Goal) Measure(p *trial.Protocol, run *model.Run) *Worst {
	return g.measure(p.New(), run, new(invariants.Verdict))
}

func (g *Goal) measure(t trial.Trial, run *model.Run, v *invariants.Verdict) *Worst {
	if g.MeasuresWaste() {
		run = starve(run)
	}
	trial.Execute(t, run, trial.Options{Sampled: true}, v)
	w := &Worst{Run: run, Violations: append([]invariants.Violation(nil), v.Violations...)}
	for _, c := range v.Costs {
		if c.Claim == g.Claim {
			w.Cost = c
		}
	}
	if g.MeasuresWaste() {
		w.Bound = run.Scenario.W
	}
	return w
}
