package cli

import (
	"context"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
	"example.com/turnstile/properties"
)

func fuzzCommand() *cobra.Command {
	var (
		c             properties.Campaign
		schedule      model.Schedule
		protocol, out string
		limit         time.Duration
	)
	cmd := &cobra.Command{
		Use:   "fuzz",
		Short: "Check generated runs under hostile schedules, and shrink the first that fails",
		Example: `  turnstile fuzz --runs 1000000
  turnstile fuzz --reading D4`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			if c.Protocol, err = properties.ForReading(c.Reading); protocol != "" {
				c.Protocol, err = properties.Lookup(protocol)
			}
			if err != nil {
				return err
			}
			if cmd.Flags().Changed("nodes") && c.Size.Nodes == 0 || cmd.Flags().Changed("requests") && c.Size.Requests == 0 {
				return fmt.Errorf("--nodes and --requests are at least 1; leave one out to have it drawn")
			}
			c.Seed, c.Scheduler, c.Reorder = schedule.Seed, schedule.Scheduler, schedule.Reorder
			if limit > 0 && !cmd.Flags().Changed("runs") {
				c.Runs = endless
			}
			return fuzz(cmd, &c, limit, out)
		},
	}
	f := cmd.Flags()
	f.StringVar(&protocol, "protocol", "", "one of "+strings.Join(properties.Names(), ", ")+" (default basic, or the one that --reading concerns)")
	f.Int64Var(&c.Runs, "runs", 100_000, "how many executions")
	f.DurationVar(&limit, "time", 0, "run for this long instead, such as 10m")
	f.IntVar(&c.Size.Nodes, "nodes", 0, "exact number of initial nodes (default drawn for each run)")
	f.IntVar(&c.Size.Requests, "requests", 0, "exact number of requests (default drawn for each run)")
	f.BoolVar(&c.Size.Naive, "naive", false, "draw uniformly, without aiming at the hard cases")
	f.StringVar(&c.Claim, "claim", "", "stop only at a violation of the claim with this `id`")
	f.IntVar(&c.Workers, "workers", 0, "parallel workers (default one for each core)")
	f.StringVar(&out, "out", "counterexamples", "`folder` for the counterexample")
	scheduleFlags(cmd, &schedule, "")
	f.Lookup("scheduler").Usage += " (default a mix)"
	readingFlag(cmd, &c.Reading)
	return cmd
}

// endless is the number of runs of a campaign that ends by the clock.
const endless = math.MaxInt64 / 2

func fuzz(cmd *cobra.Command, c *properties.Campaign, limit time.Duration, out string) error {
	interrupted, stop := interruptible(cmd)
	defer stop()
	ctx, total := interrupted, c.Runs
	if limit > 0 {
		ctx, stop = context.WithTimeout(ctx, limit)
		defer stop()
		total = -1
	}
	show, clear := progress(total, "runs")
	c.Progress = show
	outcome, err := c.Run(ctx)
	if clear(); err != nil {
		return err
	}
	if c.Runs == endless && interrupted.Err() == nil {
		outcome.Stopped = false // it ran for as long as it was asked to
	}
	r, v := &fuzzResult{Outcome: outcome, Seed: c.Seed, Unreached: outcome.Unreached(c.Protocol.Marks), marks: len(c.Protocol.Marks)}, verdict{}
	if f := outcome.Failure; f != nil {
		note := fmt.Sprintf("Shrunk from run %d of the campaign with seed %d.", f.Number, c.Seed)
		finding, err := properties.Investigate(interrupted, c.Protocol, f.Run, f.Claim, note, out)
		if err != nil {
			fmt.Fprint(cmd.ErrOrStderr(), finding.Story)
			return fmt.Errorf("cannot save the counterexample: %w", err)
		}
		r.Counterexample, r.finding, v.Violations = describe(finding, f.Run), finding, finding.Story.Verdict.Violations
	}
	if err := reportTold(cmd, r, v); err != nil || !outcome.Stopped && outcome.Others == 0 {
		return err
	}
	return incomplete
}

type fuzzResult struct {
	*properties.Outcome
	Seed           uint64          `json:"seed"`
	Unreached      []string        `json:"unreached"`
	Counterexample *counterexample `json:"counterexample,omitempty"`

	marks   int
	finding *properties.Finding
}

func (r *fuzzResult) String() string {
	var b strings.Builder
	if r.Stopped {
		b.WriteString("Stopped early. ")
	}
	fmt.Fprintf(&b, "%s: %d executions checked, %d messages, seed %d\n", r.Protocol, r.Executions, r.Messages, r.Seed)
	if r.finding != nil {
		fmt.Fprintf(&b, "Run %d breaks the claim %q. %s\n\n%s", r.Failure.Number, r.Failure.Claim, r.Counterexample, r.finding)
		return b.String()
	}
	fmt.Fprintf(&b, "%d of %d hard cases reached\n", r.marks-len(r.Unreached), r.marks)
	for _, name := range r.Unreached {
		fmt.Fprintln(&b, "  not reached:", name)
	}
	var closest []invariants.Cost
	for _, c := range r.Costs {
		closest = append(closest, c.Cost)
	}
	if len(closest) > 0 {
		b.WriteString("The run closest to each bound:\n")
	}
	if r.Others == 0 {
		printVerdict(&b, verdict{Bounds: closest})
	} else {
		printCosts(&b, closest)
		fmt.Fprintf(&b, "No run broke the claim asked for, but %d broke others.\n", r.Others)
	}
	return b.String()
}
