package sweep

import (
	"fmt"
	"math"
	"strings"
	"text/tabwriter"

	"gonum.org/v1/gonum/stat"
)

// fitted is how many of a curve's last points are fitted. Its first ones say nothing of growth: on
// a tree shallower than psi every controller is the trivial one.
const fitted = 4

// Fit says that a curve's cost grows like X to the power Exponent, by least squares on logarithms.
// It describes the runs, and no check depends on it.
type Fit struct {
	Series   Series `json:"series"`
	Protocol string `json:"protocol"`
	Unit     Unit   `json:"unit"`
	// From and To are the range of X that was fitted.
	From     int64   `json:"from"`
	To       int64   `json:"to"`
	Exponent float64 `json:"exponent"`
	R2       float64 `json:"r2"`
	// Trivial is the trivial controller's exponent over the same range.
	Trivial float64 `json:"trivial"`
}

func fit(curve []Row) Fit {
	curve = curve[len(curve)-fitted:]
	logs := func(of func(Row) int64) (list []float64) {
		for _, r := range curve {
			list = append(list, math.Log(float64(max(of(r), 1))))
		}
		return list
	}
	x, y := logs(Row.X), logs(func(r Row) int64 { return r.Measured })
	offset, exponent := stat.LinearRegression(x, y, nil, false)
	_, trivial := stat.LinearRegression(x, logs(func(r Row) int64 { return r.Trivial }), nil, false)
	r2 := stat.RSquared(x, y, nil, offset, exponent)
	if math.IsNaN(r2) { // a flat curve, which JSON could not hold
		r2 = 1
	}
	first := curve[0]
	return Fit{first.Series, first.Protocol, first.Unit, first.X(), curve[fitted-1].X(), exponent, r2, trivial}
}

func (r *Result) String() string {
	var b strings.Builder
	table := tabwriter.NewWriter(&b, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "series\tprotocol\tunit\tn\tM/W\tmeasured\tbound\ttrivial\t")
	for _, x := range r.Rows {
		fmt.Fprintf(table, "%s\t%s\t%s\t%d\t%d\t%d\t%d\t%d\t\n", x.Series, x.Protocol, x.Unit, x.Nodes, x.Ratio, x.Measured, x.Bound, x.Trivial)
	}
	fmt.Fprintln(table, "\nGrowth, as a power of n or of M/W:\nseries\tprotocol\tunit\tfrom\tto\texponent\tR^2\ttrivial\t")
	for _, f := range r.Fits {
		fmt.Fprintf(table, "%s\t%s\t%s\t%d\t%d\t%.2f\t%.3f\t%.2f\t\n", f.Series, f.Protocol, f.Unit, f.From, f.To, f.Exponent, f.R2, f.Trivial)
	}
	if table.Flush(); r.Stopped {
		b.WriteString("Stopped early.\n")
	}
	return b.String()
}
