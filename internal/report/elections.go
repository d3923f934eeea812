package report

import (
	"context"
	"fmt"
	"math"
	"slices"

	"example.com/turnstile/invariants"
	checks "example.com/turnstile/invariants/election"
	"example.com/turnstile/model"
	"example.com/turnstile/properties"
	"example.com/turnstile/properties/election"
	"example.com/turnstile/properties/trial"
)

const fewestNodes = 16

// sparseFigure runs an election on random graphs of growing size, and plots one claim's cost.
func (r *Report) sparseFigure(ctx context.Context, p *trial.Protocol, total *invariants.Claim, name, formula string) error {
	c, t := chart{x: "nodes n", y: "messages per node"}, p.New()
	schedulers := []model.Scheduler{model.Random, model.Oldest, model.PCT}
	for n := fewestNodes; n <= r.Largest; n *= 2 {
		var (
			most invariants.Cost
			v    invariants.Verdict
		)
		run := &model.Run{Protocol: p.Name, Graph: election.Sparse(n, r.Plan.Seed)}
		for _, scheduler := range schedulers {
			if ctx.Err() != nil {
				return nil
			}
			run.Schedule = model.Schedule{Scheduler: scheduler, Seed: r.Plan.Seed}
			if trial.Execute(t, run, trial.Options{Sampled: true}, &v); v.Failed() {
				return r.note(properties.Investigate(ctx, p, run, v.Violations[0].Claim, "Shrunk from a run for a figure.", r.path(counterexamples)))
			}
			for _, cost := range v.Costs {
				if cost.Claim == total.ID && cost.Measured > most.Measured {
					most = cost
				}
			}
		}
		c.add("measured", measured, 0, float64(n), float64(most.Measured)/float64(n))
		c.add(formula, bound, 0, float64(n), float64(most.Bound)/float64(n))
	}
	r.figures = append(r.figures, c.figure(p.Name+"-messages", name+": messages in all",
		fmt.Sprintf("One random connected graph with m = 4n for each n, and the most messages under the schedulers random, oldest and pct. The bound is that of the checker %s.", total.ID)))
	return nil
}

// accountFigures runs a short campaign at each size, for the lines of the slides' accounting.
func (r *Report) accountFigures(ctx context.Context) error {
	const runs, mostNodes = 100, 1024
	lines := []*invariants.Claim{checks.TotalCost, checks.LevelCost, checks.ExternalCost, checks.InternalCost}
	names := []string{"messages in all", "merging, 3n per level", `"external", 2n per level`, `"internal", 2m`}
	shares, levels := chart{x: "nodes n", y: "measured / bound"}, chart{x: "nodes n", y: "highest level"}
	for n := fewestNodes; n <= min(r.Largest, mostNodes); n *= 2 {
		c := &properties.Campaign{Protocol: election.MegaMerger, Runs: runs, Seed: r.Plan.Seed, Size: trial.Size{Nodes: n}, Workers: r.Workers}
		o, err := c.Run(ctx)
		if err != nil || o.Stopped {
			return err
		} else if o.Failure != nil {
			return r.note(investigate(ctx, c, o.Failure, r.path(counterexamples)))
		}
		x, closest := float64(n), func(claim *invariants.Claim) invariants.Cost {
			if i := slices.IndexFunc(o.Costs, func(cost properties.Closest) bool { return cost.Claim == claim.ID }); i >= 0 {
				return o.Costs[i].Cost
			}
			return invariants.Cost{}
		}
		for i, claim := range lines {
			if cost := closest(claim); cost.Bound > 0 {
				shares.add(names[i], measured, i, x, cost.Ratio())
			}
		}
		shares.add("the bound", baseline, 0, x, 1)
		levels.add("measured", measured, 0, x, float64(closest(checks.LevelBound).Measured))
		levels.add("log n + 1, as repaired", bound, 1, x, math.Log2(x)+1)
		levels.add("log n, as on the slides", baseline, 0, x, math.Log2(x))
	}
	among := fmt.Sprintf("The closest of %d generated runs for each n, on graphs that are aimed at the hard cases.", runs)
	r.figures = append(r.figures, shares.figure("mega-merger-accounts", "Mega-Merger: each line of the accounting", among),
		levels.figure("mega-merger-levels", "Mega-Merger: levels", among+" Levels start at 1, so a run can pass the slides' bound by one (G1)."))
	return nil
}

func (r *Report) electionFigures(ctx context.Context) (err error) {
	if r.plans(election.MegaMerger.Name) {
		if err = r.accountFigures(ctx); err == nil {
			err = r.sparseFigure(ctx, election.MegaMerger, checks.TotalCost, "Mega-Merger", "2m + 5n log n - n + 1")
		}
	}
	if err == nil && r.plans(election.YoYo.Name) {
		err = r.sparseFigure(ctx, election.YoYo, checks.YoYoCost, "Yo-Yo", "2m (k + 2) + n - 1, k as in Y3")
	}
	return err
}
