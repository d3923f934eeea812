// Package sweep measures how the controllers' costs grow with n and with M/W, beside their bounds
// and beside the trivial controller. It returns plain rows, for tables and figures.
//
// It imports model, invariants and properties.
package sweep

import (
	"context"
	"fmt"
	"strings"

	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
	"example.com/turnstile/properties"
	"example.com/turnstile/properties/trial"
)

// Size says how far a sweep goes. Its points are at 1 and 3 times each power of ten.
type Size struct {
	// Nodes and Ratio are the greatest n and M/W.
	Nodes, Ratio int64
	// Distributed is the most moves at which a point is also run on the distributed controller.
	Distributed int64
}

var (
	// Quick takes a few seconds.
	Quick = Size{Nodes: 10_000, Ratio: 100_000, Distributed: 1_000_000}
	// Full takes minutes.
	Full = Size{Nodes: 100_000, Ratio: 1_000_000, Distributed: 30_000_000}
)

// Unit is what a row counts.
type Unit string

const (
	// Moves are those of the sequential controller.
	Moves Unit = "moves"
	// Messages are those of agents and waves. Like the paper's bounds, they leave out handshakes.
	Messages Unit = "messages"
)

// Row is one measured run.
type Row struct {
	Series   Series `json:"series"`
	Protocol string `json:"protocol"`
	Unit     Unit   `json:"unit"`
	Nodes    int64  `json:"n"`
	// Ratio is M/W.
	Ratio    int64 `json:"ratio"`
	Measured int64 `json:"measured"`
	// Bound is the protocol's theorem, with its constants.
	Bound int64 `json:"bound"`
	// Trivial is the trivial controller's cost on the same requests, in the same unit.
	Trivial int64 `json:"trivial"`
}

// X is the figure that the row's series varies.
func (r Row) X() int64 {
	if r.Series == ByRatio {
		return r.Ratio
	}
	return r.Nodes
}

// Result is a sweep. Rows are in order of series, protocol, unit and size.
type Result struct {
	Rows []Row `json:"rows"`
	Fits []Fit `json:"fits"`
	// Violations is what the checkers found. They are all on in every run, but for the second opinions.
	Violations []invariants.Violation `json:"-"`
	// Stopped is set if the context ended first.
	Stopped bool `json:"stopped"`
}

func (s Size) validate() error {
	if s.Nodes < leastNodes || s.Nodes > Full.Nodes*10 || s.Ratio < leastRatio || s.Ratio > Full.Ratio*10 {
		return fmt.Errorf("a sweep takes n from %d to %d, and M/W from %d to %d", leastNodes, Full.Nodes*10, leastRatio, Full.Ratio*10)
	}
	return nil
}

// Run makes a sweep. The same size and seed give the same result. progress, if set, is told the
// number of rows so far.
func Run(ctx context.Context, size Size, seed uint64, progress func(rows int64)) (*Result, error) {
	if err := size.validate(); err != nil {
		return nil, err
	}
	r := &Result{Rows: []Row{}, Fits: []Fit{}}
	for _, series := range AllSeries {
		for _, name := range series.protocols() {
			p, err := properties.Lookup(name)
			if err != nil {
				return nil, err
			}
			var moves, messages []Row
			for _, x := range series.points(size) {
				if r.Stopped = ctx.Err() != nil; r.Stopped {
					break
				}
				run := series.run(p, x, seed)
				row := r.measure(p, run, series, Moves)
				if moves = append(moves, row); row.Measured <= size.Distributed {
					messages = append(messages, r.measure(p, run, series, Messages))
				}
				if progress != nil {
					progress(int64(len(r.Rows) + len(moves) + len(messages)))
				}
			}
			r.add(moves)
			r.add(messages)
		}
	}
	return r, nil
}

func (r *Result) measure(p *trial.Protocol, run *model.Run, series Series, unit Unit) Row {
	t, s := p.New(), run.Scenario
	run.Sequential = unit == Moves
	var v invariants.Verdict
	trial.Execute(t, run, trial.Options{Sampled: true}, &v)
	row := Row{Series: series, Protocol: p.Name, Unit: unit, Nodes: int64(len(s.Parents)), Ratio: s.M / s.W, Trivial: trivialCost(s, unit)}
	for _, c := range v.Costs {
		if strings.HasPrefix(c.Claim, string(unit)+"-") { // the theorem of this controller
			row.Measured, row.Bound = c.Measured, c.Bound
		}
	}
	for _, violation := range v.Violations {
		violation.Message = fmt.Sprintf("%s, n = %d, M/W = %d: %s", p.Name, row.Nodes, row.Ratio, violation.Message)
		r.Violations = append(r.Violations, violation)
	}
	return row
}

// add takes the rows of one curve.
func (r *Result) add(curve []Row) {
	if r.Rows = append(r.Rows, curve...); len(curve) >= fitted {
		r.Fits = append(r.Fits, fit(curve))
	}
}
