package report

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"example.com/turnstile/properties/sweep"
)

// workloads describes the sweep's series. Their names there do not suit a file.
var workloads = map[sweep.Series]struct{ file, x, title, requests string }{
	sweep.ByNodes: {"by-n", "nodes n", "M = 10n, W = n", "M requests for events"},
	sweep.ByRatio: {"by-ratio", "M/W", "n = 100, W = 1", "M requests for events"},
	sweep.ByBoth:  {"by-both", "nodes n", "M = 10n, W = 1", "M requests for events"},
	sweep.Churn:   {"churn", "nodes n", "churn, M = W = 4n", "A leaf is added and removed, 2n times,"},
}

// swept gives each protocol of the sweep one colour in all figures.
var swept = []string{"basic", "iterated", "adaptive", "estimate"}

// controllerFigures plots a sweep: each controller beside its theorem and the trivial controller.
func (r *Report) controllerFigures(ctx context.Context) error {
	if !slices.ContainsFunc(swept, r.plans) {
		return nil
	}
	n := int64(r.Largest)
	result, err := sweep.Run(ctx, sweep.Size{Nodes: n, Ratio: 10 * n, Distributed: 300 * n}, r.Plan.Seed, nil)
	if err != nil {
		return err
	}
	if r.swept = result.Violations; result.Stopped {
		return nil
	}
	for _, series := range sweep.AllSeries {
		for _, unit := range []sweep.Unit{sweep.Moves, sweep.Messages} {
			r.sweepFigure(result, series, unit)
		}
	}
	return nil
}

func (r *Report) sweepFigure(result *sweep.Result, series sweep.Series, unit sweep.Unit) {
	w := workloads[series]
	c := chart{x: w.x, y: string(unit), logY: true}
	rows := slices.DeleteFunc(slices.Clone(result.Rows), func(row sweep.Row) bool { return row.Series != series || row.Unit != unit || row.Measured == 0 })
	if len(rows) == 0 {
		return
	}
	for _, row := range rows {
		colour := slices.Index(swept, row.Protocol)
		c.add(row.Protocol, measured, colour, float64(row.X()), float64(row.Measured))
		c.add("bound for "+row.Protocol, bound, colour, float64(row.X()), float64(row.Bound))
	}
	slices.SortStableFunc(rows, func(a, b sweep.Row) int { return int(a.X() - b.X()) })
	for _, row := range slices.CompactFunc(rows, func(a, b sweep.Row) bool { return a.X() == b.X() }) {
		c.add("trivial controller", baseline, 0, float64(row.X()), float64(row.Trivial))
	}
	title, caption := "Sequential moves: ", "Each bound is the controller's own, of Lemma 3.3, Lemma 3.4 or Theorem 3.5."
	if unit == sweep.Messages {
		title, caption = "Distributed messages: ", "Each bound is the controller's own, of Lemma B.5, Theorem B.6 or Theorem B.7, with K added. Handshakes are left out. The costliest points are run only sequentially."
	}
	r.figures = append(r.figures, c.figure(fmt.Sprintf("%s-%s", unit, w.file), title+w.title,
		w.requests+" at random nodes of a path; one run for each point. "+caption+slopes(result, series, unit)))
}

func slopes(result *sweep.Result, series sweep.Series, unit sweep.Unit) string {
	var fits []string
	var trivial float64
	for _, f := range result.Fits {
		if f.Series == series && f.Unit == unit {
			fits, trivial = append(fits, fmt.Sprintf("%s %.2f", f.Protocol, f.Exponent)), f.Trivial
		}
	}
	if fits == nil {
		return ""
	}
	return fmt.Sprintf(" Slopes, fitted to each curve's last points: %s, trivial %.2f.", strings.Join(fits, ", "), trivial)
}
