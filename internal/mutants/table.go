package main

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"example.com/turnstile/internal/mutants/hunt"
)

// row is one mutant's line of the table. Rows are printed as they come, so the columns are fixed.
type row struct {
	*mutant
	aimed hunt.Result
	naive *hunt.Result // nil if it was not tried
}

const columns = "%-32.32s %7s %7s %5s %4s | "

func printHeading(w io.Writer, s suite, naive bool) {
	heading := fmt.Sprintf(columns, "caught by", "runs", "CPU ms", "nodes", "reqs")
	if s == checkers {
		heading = fmt.Sprintf("%-50s | ", "caught by")
	} else if naive {
		heading += fmt.Sprintf(columns, "with naive generators", "runs", "CPU ms", "nodes", "reqs")
	}
	fmt.Fprintf(w, "\n%smutant (%s)\n", heading, s)
}

// wrong tells whether the mutant survived with no argument, or died despite one.
func (r row) wrong() bool { return (r.aimed.Means == hunt.Survived) != (r.equivalent != "") }

func (r row) String() string {
	switch survived := r.aimed.Means == hunt.Survived; {
	case r.equivalent != "" && survived:
		return fmt.Sprintf("equivalent: %s :: %s", r.name, r.equivalent)
	case r.equivalent != "":
		return r.results() + r.name + " (NOT EQUIVALENT)"
	case r.suite == checkers:
		return fmt.Sprintf("%-50.50s | %s", cause(r.aimed), r.name)
	}
	return r.results() + r.name
}

func (r row) results() string {
	if r.naive == nil {
		return cells(r.aimed)
	}
	return cells(r.aimed) + cells(*r.naive)
}

func cause(r hunt.Result) string {
	if r.Means == hunt.Survived {
		return "SURVIVED"
	}
	return fmt.Sprintf("%s %s", r.Means, r.By)
}

func cells(r hunt.Result) string {
	count := func(n int64) string {
		if n == 0 {
			return "-"
		}
		return fmt.Sprint(n)
	}
	return fmt.Sprintf(columns, cause(r), count(r.Executions), fmt.Sprintf("%.0f", 1000*r.Seconds), count(int64(r.Nodes)), count(int64(r.Requests)))
}

func printSummary(w io.Writer, rows []row) {
	means := []hunt.Means{hunt.Claim, hunt.Mark, hunt.Hang, hunt.Crash, hunt.Test, hunt.Survived}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "\nsuite\tgenerators\tequivalent\tothers\tclaim\tmark\thang\tcrash\ttest\tsurvived\truns\tCPU ms\tnodes\treqs\t")
	for _, s := range suites {
		equivalent, results := 0, map[string][]hunt.Result{}
		for _, r := range rows {
			switch {
			case r.suite != s:
			case r.equivalent != "" && !r.wrong():
				equivalent++
			case r.naive != nil:
				results["naive"] = append(results["naive"], *r.naive)
				fallthrough
			default:
				results["aimed"] = append(results["aimed"], r.aimed)
			}
		}
		for _, generators := range []string{"aimed", "naive"} {
			list := results[generators]
			if len(list) == 0 {
				continue
			}
			if s == checkers {
				generators = "-"
			}
			line := []string{string(s), generators, fmt.Sprint(equivalent), fmt.Sprint(len(list))}
			for _, m := range means {
				line = append(line, fmt.Sprint(len(slices.DeleteFunc(slices.Clone(list), func(r hunt.Result) bool { return r.Means != m }))))
			}
			line = append(line,
				median(list, func(r hunt.Result) float64 { return float64(r.Executions) }),
				median(list, func(r hunt.Result) float64 { return 1000 * r.Seconds }),
				median(list, func(r hunt.Result) float64 { return float64(r.Nodes) }),
				median(list, func(r hunt.Result) float64 { return float64(r.Requests) }))
			fmt.Fprintln(table, strings.Join(line, "\t")+"\t")
		}
	}
	table.Flush()
	fmt.Fprintln(w, "The last four columns are medians over the mutants that were killed and have that figure.")
}

// median takes the upper of two middle values.
func median(results []hunt.Result, figure func(hunt.Result) float64) string {
	var values []float64
	for _, r := range results {
		if value := figure(r); r.Means != hunt.Survived && value > 0 {
			values = append(values, value)
		}
	}
	if len(values) == 0 {
		return "-"
	}
	slices.Sort(values)
	return fmt.Sprintf("%.0f", values[len(values)/2])
}
