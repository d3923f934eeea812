package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"example.com/turnstile/model"
	"example.com/turnstile/model/graphfile"
	"example.com/turnstile/properties"
	"example.com/turnstile/properties/exhaustive"
)

type exploreFlags struct {
	run model.Run
	graphFlags
	graph, sweep, out string
	warm, workers     int
	time              time.Duration
	memory            int64
}

func exploreCommand() *cobra.Command {
	var e exploreFlags
	long := "Check every schedule of a scenario, of an election on a graph, or of each case of a sweep.\n\nSweeps:\n"
	for _, s := range exhaustive.Sweeps {
		long += fmt.Sprintf("  %-14s %s\n", s.Name, s.Scope)
	}
	cmd := &cobra.Command{
		Use:   "explore [SCENARIO]",
		Short: "Check every schedule of a scenario or a graph, or sweep over all small ones",
		Long:  long,
		Example: `  turnstile explore testdata/scenarios/race.json --reading D4
  turnstile explore --graph testdata/graphs/ring.dot --algorithm yo-yo
  turnstile explore --sweep mega-merger-4`,
		RunE: e.explore,
	}
	f := cmd.Flags()
	f.StringVar(&e.run.Protocol, "protocol", "", "a controller, in place of the scenario's own")
	f.IntVar(&e.warm, "warm", 0, "serve this many of the scenario's first requests one at a time, and let the rest race")
	f.StringVar(&e.graph, "graph", "", "explore an election on the graph in this `file`")
	e.addFlags(cmd)
	f.StringVar(&e.sweep, "sweep", "", "explore every case of the sweep with this `name`")
	f.IntVar(&e.workers, "workers", 0, "parallel workers of a sweep (default one for each core)")
	f.BoolVar(&e.run.Schedule.Reorder, "reorder", false, "let messages overtake each other on a link")
	f.DurationVar(&e.time, "time", 30*time.Minute, "stop after this long")
	f.Int64Var(&e.memory, "memory", 1024, "stop at this many `MiB`")
	f.StringVar(&e.out, "out", "counterexamples", "`folder` for the counterexample")
	readingFlag(cmd, &e.run.Reading)
	return cmd
}

func (e *exploreFlags) check(cmd *cobra.Command, args []string) error {
	inputs := slices.DeleteFunc(append([]string{e.graph, e.sweep}, args...), func(s string) bool { return s == "" })
	switch set := cmd.Flags().Changed; {
	case len(inputs) != 1:
		return errors.New("explore takes one of a scenario file, --graph and --sweep; see turnstile explore --help")
	case e.graph == "" && (set("algorithm") || set("weight")):
		return errors.New("--algorithm and --weight go with --graph")
	case len(args) == 0 && (set("protocol") || set("warm")):
		return errors.New("--protocol and --warm go with a scenario")
	case e.workers < 0 || e.workers > 1024:
		return fmt.Errorf("--workers is %d: it must be from 1 to 1024", e.workers)
	case e.time <= 0:
		return fmt.Errorf("--time is %v: it must be positive, such as 10m", e.time)
	case e.memory < 1 || e.memory > 1<<30:
		return fmt.Errorf("--memory is %d: it must be from 1 to 2^30 MiB", e.memory)
	}
	return nil
}

func (e *exploreFlags) explore(cmd *cobra.Command, args []string) error {
	if err := e.check(cmd, args); err != nil {
		return err
	}
	interrupted, stop := interruptible(cmd)
	defer stop()
	ctx, stop := context.WithTimeoutCause(interrupted, e.time, fmt.Errorf("--time %v is spent", e.time))
	defer stop()
	ctx, stop = withMemoryLimit(ctx, e.memory)
	defer stop()
	r, v := &exploreResult{}, verdict{}
	err := e.search(ctx, args, r)
	if err != nil {
		return err
	}
	if f := r.Failure; f != nil {
		if r.finding, err = properties.Investigate(interrupted, f.Protocol, f.Run, f.Claim, "Shrunk from a schedule that the explorer found.", e.out); err != nil {
			fmt.Fprint(cmd.ErrOrStderr(), r.finding.Story)
			return fmt.Errorf("cannot save the counterexample: %w", err)
		}
		r.Counterexample, v.Violations = describe(r.finding, f.Run), r.finding.Story.Verdict.Violations
	} else if r.Stopped {
		r.Incomplete = context.Cause(ctx).Error()
	}
	r.Complete, v.Bounds = r.Outcome.Complete(), r.Costs
	if err := reportTold(cmd, r, v); err != nil || r.Complete {
		return err
	}
	return incomplete
}

func (e *exploreFlags) search(ctx context.Context, args []string, r *exploreResult) (err error) {
	c := exhaustive.Case{Run: &e.run, Warm: e.warm}
	switch {
	case e.sweep != "":
		return e.runSweep(ctx, r)
	case e.graph != "":
		a, err := e.lookUp()
		if err != nil {
			return err
		}
		file, err := graphfile.Load(e.graph, e.weight)
		if err != nil {
			return err
		}
		c.Protocol, e.run.Graph, r.doubts = a.alone, file.Graph, doubtsAbout(file)
	default:
		if c.Protocol, err = loadScenario(args[0], &e.run); err != nil {
			return err
		}
	}
	r.Name = c.Protocol.Name
	r.Outcome, err = exhaustive.Explore(ctx, c)
	return err
}

func (e *exploreFlags) runSweep(ctx context.Context, r *exploreResult) (err error) {
	var names []string
	for _, s := range exhaustive.Sweeps {
		if names = append(names, s.Name); !strings.EqualFold(s.Name, e.sweep) {
			continue
		}
		show, clear := progress(-1, "cases")
		defer clear()
		r.Name, r.Scope = s.Name, s.Scope
		r.Outcome, err = s.Run(ctx, exhaustive.SweepOptions{Reading: e.run.Reading, Reorder: e.run.Schedule.Reorder, Workers: e.workers, Progress: show})
		return err
	}
	return fmt.Errorf("unknown sweep %q: use one of %s", e.sweep, strings.Join(names, ", "))
}

type exploreResult struct {
	Name  string `json:"name"`
	Scope string `json:"scope,omitempty"`
	*exhaustive.Outcome
	Complete   bool   `json:"complete"`
	Incomplete string `json:"incomplete,omitempty"` // why
	doubts
	Counterexample *counterexample `json:"counterexample,omitempty"`

	finding *properties.Finding
}

func (r *exploreResult) String() string {
	var b strings.Builder
	r.doubts.print(&b)
	if fmt.Fprintf(&b, "%s: ", r.Name); r.Scope != "" {
		fmt.Fprintf(&b, "%s\n%d cases, ", r.Scope, r.Cases)
	}
	fmt.Fprintf(&b, "%s, %d of them final; %s\n", model.Plural(r.States, "state"), r.Finals, model.Plural(r.Steps, "step"))
	switch {
	case r.finding != nil:
		fmt.Fprintf(&b, "A schedule breaks the claim %q. %s\n\n%s", r.Failure.Claim, r.Counterexample, r.finding)
	case !r.Complete:
		fmt.Fprintf(&b, "The search is incomplete (%s), so there is no verdict.\n", r.Incomplete)
	default:
		fmt.Fprintf(&b, "Every schedule is checked. The chance that a hash hid a state is at most %.1e.\n", r.MissChance)
		if len(r.Costs) > 0 {
			b.WriteString("The judged run closest to each bound:\n")
		}
		printVerdict(&b, verdict{Bounds: r.Costs})
	}
	return b.String()
}
