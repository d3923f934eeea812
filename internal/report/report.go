package report

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
	"example.com/turnstile/properties"
)

// The range and the default of Report.Largest.
const (
	leastLargest   = 100
	DefaultLargest = 10_000
	mostLargest    = 100_000
)

const (
	index           = "index.html"
	counterexamples = "counterexamples"
)

// Report is a folder of files about the results of a whole plan.
type Report struct {
	*Results
	// Largest is the most nodes in a run for a figure.
	Largest int
	Workers int
	// Findings has the counterexamples that have been saved.
	Findings []*properties.Finding

	dir         string
	errata      []erratum
	figures     []*figure
	swept       []invariants.Violation // a sweep keeps no runs; its seed repeats them
	interrupted bool
}

// Open checks the plan and makes the folder, so that a report that cannot be written fails before its campaigns run.
func (r *Report) Open(dir string) error {
	if r.dir = dir; r.Largest < leastLargest || r.Largest > mostLargest {
		return fmt.Errorf("--largest is from %d to %d", leastLargest, mostLargest)
	}
	if _, err := r.Plan.campaigns(); err != nil {
		return err
	}
	if old, err := os.ReadFile(r.Index()); err == nil && !bytes.Contains(old, []byte(`<meta name="generator" content="turnstile report">`)) {
		return fmt.Errorf("%s is not a report, and would be overwritten; choose another --out", r.Index())
	}
	return os.MkdirAll(dir, 0o755)
}

// Index is the path of the page.
func (r *Report) Index() string { return r.path(index) }

// WriteShard saves one shard's result file and its counterexamples, and returns the file's path.
func (r *Report) WriteShard(ctx context.Context) (path string, err error) {
	if path, err = r.SaveShard(r.dir); err == nil {
		r.Findings, err = r.Investigate(ctx, r.path(counterexamples))
	}
	return path, err
}

// Write saves the counterexamples, replays the errata, measures the figures and writes the page,
// which comes last so that all its links work. If ctx ends, it leaves out the figures that need runs.
func (r *Report) Write(ctx context.Context) (err error) {
	if r.Findings, err = r.Investigate(ctx, r.path(counterexamples)); err != nil {
		return err
	}
	if f := closestFigure(r.closest()); f != nil {
		r.figures = append(r.figures, f)
	}
	for _, measure := range []func(context.Context) error{r.controllerFigures, r.electionFigures} {
		if err := measure(ctx); err != nil {
			return err
		}
	}
	r.interrupted = ctx.Err() != nil
	for _, write := range []func() error{r.replayErrata, r.writeFigures, r.writeTables, r.writePage} {
		if err := write(); err != nil {
			return err
		}
	}
	return nil
}

func (r *Report) plans(protocol string) bool { return slices.Contains(r.Plan.Protocols, protocol) }

func (r *Report) note(f *properties.Finding, err error) error {
	r.Findings = append(r.Findings, f)
	return err
}

func (r *Report) writeFigures() error {
	for _, f := range r.figures {
		for _, format := range formats {
			content, err := f.render(format)
			if err == nil {
				err = model.WriteFile(r.path("figures/"+f.Name+"."+format), content)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *Report) writeTables() error {
	tables, origin := r.tables(), fmt.Sprintf("Turnstile %s: %s", r.Turnstile, r.Command())
	for _, f := range r.figures {
		if f.data != nil {
			tables = append(tables, f.data)
		}
	}
	for _, t := range tables {
		for format, content := range map[string][]byte{"csv": t.csv(), "tex": t.latex(origin)} {
			if err := model.WriteFile(r.path("tables/"+t.Name+"."+format), content); err != nil {
				return err
			}
		}
	}
	return r.save(r.path("results.json"))
}

// Command is the one that makes this report without shards.
func (r *Report) Command() string {
	if r.Plan.Time != 0 {
		return fmt.Sprint("turnstile fuzz ", &r.Plan)
	}
	return fmt.Sprintf("turnstile report %s --largest %d", &r.Plan, r.Largest)
}

// Violations lists what broke in the report's runs, the errata as written apart.
func (r *Report) Violations() []invariants.Violation {
	var list []invariants.Violation
	for _, f := range r.Findings {
		list = append(list, f.Story.Verdict.Violations...)
	}
	return append(list, r.swept...)
}

// Gaps says why the report is no verdict, if it is none.
func (r *Report) Gaps() (gaps []string) {
	if r.Stopped() {
		gaps = append(gaps, "The campaigns were stopped early. Only the runs that were finished are counted.")
	}
	if r.interrupted {
		gaps = append(gaps, "The report was interrupted, so figures may be missing.")
	}
	if r.Others() > 0 {
		gaps = append(gaps, fmt.Sprintf("%d runs broke claims other than %s, the one asked for.", r.Others(), r.Plan.Claim))
	}
	for _, e := range r.errata {
		if !e.Reproduced() {
			gaps = append(gaps, fmt.Sprintf("Erratum %s did not break %s.", e.Name, e.Claim))
		}
	}
	return gaps
}

// caveats says why Command would give other numbers, if it would.
func (r *Report) caveats() (list []string) {
	if r.Plan.Time != 0 {
		list = append(list, "Each shard ran by the clock, so the counts depend on the machines.")
	}
	if r.Plan.Scheduler == model.Goroutines {
		list = append(list, "The Go runtime chose the schedules, so the counts differ from run to run.")
	}
	if r.merged > 1 && len(r.Findings) > 0 {
		list = append(list, fmt.Sprintf("Each of %d shards ran on to its own first failure, so an unsplit campaign finds the same counterexample in no more executions.", r.merged))
	}
	return list
}

func resultOf(o *properties.Outcome) string {
	switch {
	case o.Failure != nil:
		return fmt.Sprintf("run %d breaks %s", o.Failure.Number, o.Failure.Claim)
	case o.Others > 0:
		return fmt.Sprintf("%d runs break other claims", o.Others)
	case o.Stopped:
		return "stopped early"
	}
	return "no violation"
}

// String has a line for each campaign, the story of each counterexample, and the verdict.
func (r *Report) String() string {
	var b strings.Builder
	for _, o := range r.Campaigns {
		cases := casesOf(o)
		fmt.Fprintf(&b, "%-16s %9d executions  %2d of %2d hard cases  %s\n", o.Protocol, o.Executions, cases.Reached(), len(cases), resultOf(o))
	}
	for _, f := range r.Findings {
		fmt.Fprintf(&b, "\n%s", f)
	}
	for _, v := range r.swept {
		fmt.Fprintln(&b, "VIOLATION", v)
	}
	for _, gap := range r.Gaps() {
		fmt.Fprintln(&b, gap)
	}
	return b.String()
}

// relative is the path of a saved counterexample from the report's folder.
func relative(f *properties.Finding) string { return counterexamples + "/" + filepath.Base(f.Path) }
