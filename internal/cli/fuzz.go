package cli

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	reports "example.com/turnstile/internal/report"
	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
	"example.com/turnstile/properties"
)

func fuzzCommand() *cobra.Command {
	var (
		c             properties.Campaign
		shard         reports.Shard
		settle        func() error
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
			if err = cmp.Or(err, settle()); err != nil {
				return err
			}
			switch {
			case c.Runs < 1:
				return fmt.Errorf("--runs is %d: it must be at least 1", c.Runs)
			case limit <= 0 && cmd.Flags().Changed("time"):
				return fmt.Errorf("--time is %v: it must be positive, such as 10m", limit)
			case limit > 0 && !cmd.Flags().Changed("runs"):
				c.Runs = endless
			}
			return fuzz(cmd, &c, shard, limit, out)
		},
	}
	f := cmd.Flags()
	f.StringVar(&protocol, "protocol", "", "one of "+strings.Join(properties.Names(), ", ")+" (default basic, or the one that --reading concerns)")
	f.Int64Var(&c.Runs, "runs", 100_000, "how many executions")
	f.DurationVar(&limit, "time", 0, "run for this long instead, such as 10m")
	f.StringVar(&out, "out", "counterexamples", "`folder` for the counterexample, and for a shard's result")
	settle = campaignFlags(cmd, &c, &shard)
	return cmd
}

// endless is the number of runs of a campaign that ends by the clock.
const endless = math.MaxInt64 / 2

func fuzz(cmd *cobra.Command, c *properties.Campaign, shard reports.Shard, limit time.Duration, out string) error {
	if shard.Count > 0 { // before the runs, whose result would be lost
		if err := os.MkdirAll(out, 0o755); err != nil {
			return err
		}
	}
	interrupted, stop := interruptible(cmd)
	defer stop()
	ctx, total := interrupted, shard.Share(c.Runs)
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
	if r.shard = shard; shard.Count > 0 {
		plan := reports.PlanOf(c, c.Protocol.Name)
		if c.Runs == endless {
			plan.Time = limit
		}
		if r.Result, err = reports.NewResults(version(), plan, shard, outcome).SaveShard(out); err != nil {
			return err
		}
	}
	if f := outcome.Failure; f != nil {
		finding, err := properties.Investigate(interrupted, c.Protocol, f.Run, f.Claim, c.Origin(f), out)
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
	Result         string          `json:"result,omitempty"`

	shard   reports.Shard
	marks   int
	finding *properties.Finding
}

func (r *fuzzResult) String() string {
	var b strings.Builder
	if r.Result != "" {
		b.WriteString(shardSaved(r.shard, r.Result))
	}
	if r.Stopped {
		b.WriteString("Stopped early. ")
	}
	fmt.Fprintf(&b, "%s: %s checked, %s, seed %d\n", r.Protocol, model.Plural(r.Executions, "execution"), model.Plural(r.Messages, "message"), r.Seed)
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
