package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	reports "example.com/turnstile/internal/report"
	"example.com/turnstile/model"
	"example.com/turnstile/properties"
)

func reportCommand() *cobra.Command {
	var (
		c         properties.Campaign
		r         reports.Report
		shard     reports.Shard
		protocols []string
		merge     bool
		out       string
	)
	cmd := &cobra.Command{
		Use:   "report [--merge SHARDS...]",
		Short: "Run a campaign on every protocol, and write the ledger, errata and figures as a page",
		Example: `  turnstile report --out report
  turnstile report --runs 10000000 --shard 1/4 --out shards
  turnstile report --merge shards --out report`,
		Args: func(cmd *cobra.Command, args []string) error { return mergeArguments(cmd, args, merge) },
	}
	f := cmd.Flags()
	f.StringVar(&out, "out", "report", "`folder` for index.html and its files, or for a shard's result")
	f.StringSliceVar(&protocols, "protocol", nil, "only these `names`, of "+strings.Join(properties.Names(), ", ")+" (default all, or those that --reading concerns)")
	f.Int64Var(&c.Runs, "runs", 20_000, "how many executions of each protocol")
	f.IntVar(&r.Largest, "largest", reports.DefaultLargest, "the most nodes in a run for a figure")
	f.BoolVar(&merge, "merge", false, "run no campaign, but report on the shards' result files, or on the folders that hold them")
	settle := campaignFlags(cmd, &c, &shard)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if err = settle(); err == nil && merge {
			r.Results, err = reports.Merge(version(), args)
		} else if err == nil {
			protocols, err = chooseProtocols(protocols, c.Reading)
			r.Results = reports.NewResults(version(), reports.PlanOf(&c, protocols...), shard)
		}
		if r.Workers = c.Workers; err == nil {
			err = r.Open(out)
		}
		if err != nil {
			return err
		}
		return writeReport(cmd, &r, merge, shard.Count > 0)
	}
	return cmd
}

// mergeArguments refuses the flags that shards have already settled.
func mergeArguments(cmd *cobra.Command, args []string, merge bool) (err error) {
	if merge != (len(args) > 0) {
		return errors.New("--merge takes the shards' result files or folders, and report takes no other argument; the report's folder is --out")
	}
	cmd.Flags().Visit(func(f *pflag.Flag) {
		if merge && !slices.Contains([]string{"merge", "out", "largest", "workers", "json"}, f.Name) {
			err = fmt.Errorf("--merge takes the campaign from the shards, so it takes no --%s", f.Name)
		}
	})
	return err
}

// chooseProtocols puts the names in the usual order, so that equal plans look equal.
func chooseProtocols(names []string, reading model.Reading) (chosen []string, err error) {
	for i, name := range names {
		p, err := properties.Lookup(strings.TrimSpace(name))
		if err != nil {
			return nil, err
		}
		names[i] = p.Name
	}
	for _, p := range properties.Protocols {
		if slices.Contains(names, p.Name) || len(names) == 0 && p.Reads(reading) == nil {
			chosen = append(chosen, p.Name)
		}
	}
	_, err = properties.ForReading(reading)
	return chosen, err
}

func writeReport(cmd *cobra.Command, r *reports.Report, merged, sharded bool) (err error) {
	ctx, stop := interruptible(cmd)
	defer stop()
	if !merged {
		show, clear := progress(r.Share(r.Plan.Runs)*int64(len(r.Plan.Protocols)), "runs")
		err = r.Run(ctx, r.Workers, show)
		if clear(); err != nil {
			return err
		}
	}
	result := &reportResult{Results: r.Results, Executions: r.Executions(), Counterexamples: []string{}, report: r}
	if sharded {
		result.Result, err = r.WriteShard(ctx)
	} else {
		result.Page, err = r.Index(), r.Write(ctx)
	}
	if err != nil {
		return err
	}
	for _, f := range r.Findings {
		result.Counterexamples = append(result.Counterexamples, f.Path)
	}
	result.Complete = len(r.Gaps()) == 0
	if err := reportTold(cmd, result, verdict{Violations: r.Violations()}); err != nil || result.Complete {
		return err
	}
	return incomplete
}

type reportResult struct {
	*reports.Results
	Page            string   `json:"page,omitempty"`
	Result          string   `json:"result,omitempty"`
	Executions      int64    `json:"executions"`
	Complete        bool     `json:"complete"`
	Counterexamples []string `json:"counterexamples"`

	report *reports.Report
}

func (r *reportResult) String() string {
	if r.Page == "" {
		return r.report.String() + shardSaved(r.Shard, r.Result)
	}
	return r.report.String() + viewResult{r.Page}.String()
}

func shardSaved(shard reports.Shard, path string) string {
	return fmt.Sprintf("Wrote shard %d of %d to %s. turnstile report --merge puts the shards together.\n", shard.Index, shard.Count, path)
}
