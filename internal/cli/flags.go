package cli

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	reports "example.com/turnstile/internal/report"
	"example.com/turnstile/invariants/ledger"
	"example.com/turnstile/model"
	"example.com/turnstile/properties"
)

// decimal is an integer flag that may be padded with zeros. pflag alone reads 010 as 8.
type decimal struct{ pflag.Value }

var padding = regexp.MustCompile(`^(-?)0+(\d)`)

func (d decimal) Set(text string) error { return d.Value.Set(padding.ReplaceAllString(text, "$1$2")) }

func readAsDecimal(f *pflag.Flag) {
	if strings.Contains(f.Value.Type(), "int") {
		f.Value = decimal{f.Value}
	}
}

// scheduleFlags adds the flags that fix the order of deliveries.
func scheduleFlags(cmd *cobra.Command, s *model.Schedule, scheduler model.Scheduler) {
	cmd.Flags().Uint64Var(&s.Seed, "seed", 1, "the same seed gives the same result")
	cmd.Flags().StringVar((*string)(&s.Scheduler), "scheduler", string(scheduler), fmt.Sprintf("one of %v, or %s", model.Seeded, model.Goroutines))
	cmd.Flags().BoolVar(&s.Reorder, "reorder", false, "let messages overtake each other on a link")
}

// readingFlag adds --reading, in either letter case.
func readingFlag(cmd *cobra.Command, r *model.Reading) {
	cmd.Flags().Func("reading", "follow the paper as written on the erratum with this `id`, such as D4", func(id string) error {
		*r = model.Reading(strings.ToUpper(id))
		isErratum := slices.ContainsFunc(ledger.Rows(), func(row ledger.Row) bool { return slices.Contains(row.Errata, string(*r)) })
		if _, err := properties.ForReading(*r); err != nil && isErratum {
			return fmt.Errorf("no run can follow %s as written; turnstile claims %[1]s says why", *r)
		}
		return nil
	})
}

// campaignFlags adds the flags that fuzz and report share. settle completes c once they are read.
func campaignFlags(cmd *cobra.Command, c *properties.Campaign, shard *reports.Shard) (settle func() error) {
	var schedule model.Schedule
	f := cmd.Flags()
	f.Func("shard", "make only part `i/n` of the runs, such as 1/4, and save its result for report --merge", shard.Set)
	f.IntVar(&c.Size.Nodes, "nodes", 0, "exact number of initial nodes (default drawn for each run)")
	f.IntVar(&c.Size.Requests, "requests", 0, "exact number of requests (default drawn for each run)")
	f.BoolVar(&c.Size.Naive, "naive", false, "draw uniformly, without aiming at the hard cases")
	f.StringVar(&c.Claim, "claim", "", "stop only at a violation of the claim with this `id`")
	f.IntVar(&c.Workers, "workers", 0, "parallel workers (default one for each core)")
	scheduleFlags(cmd, &schedule, "")
	f.Lookup("scheduler").Usage += " (default a mix)"
	readingFlag(cmd, &c.Reading)
	return func() error {
		if f.Changed("nodes") && c.Size.Nodes == 0 || f.Changed("requests") && c.Size.Requests == 0 {
			return fmt.Errorf("--nodes and --requests are at least 1; leave one out to have it drawn")
		}
		c.Seed, c.Scheduler, c.Reorder = schedule.Seed, schedule.Scheduler, schedule.Reorder
		shard.Narrow(c)
		return nil
	}
}
