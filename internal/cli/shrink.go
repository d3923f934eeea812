package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
	"example.com/turnstile/properties"
	"example.com/turnstile/properties/shrink"
	"example.com/turnstile/properties/trial"
)

func shrinkCommand() *cobra.Command {
	var (
		claim, out   string
		scheduleOnly bool
	)
	cmd := &cobra.Command{
		Use:     "shrink FILE",
		Short:   "Cut a saved failing run down to a small one that breaks the same claim",
		Example: "  turnstile shrink failure.json --out counterexamples",
		Args:    oneFile("saved run"),
		RunE: func(cmd *cobra.Command, args []string) error {
			p, c, err := properties.Load(args[0])
			if err != nil {
				return err
			}
			var v invariants.Verdict
			if trial.Execute(p.New(), &c.Run, trial.Options{}, &v); !v.Failed() {
				return report(cmd, text("The run breaks no claim, so there is nothing to shrink.\n"), verdict{})
			}
			if claim == "" && !v.Breaks(c.Claim) {
				c.Claim = v.Violations[0].Claim
			}
			if claim = cmp.Or(claim, c.Claim); !v.Breaks(claim) {
				return fmt.Errorf("the run does not break %q; it breaks %q", claim, v.Violations[0].Claim)
			}
			ctx, stop := interruptible(cmd)
			defer stop()
			cut := shrink.Run
			if scheduleOnly {
				cut = shrink.Schedule
			}
			finding, err := properties.Keep(p, cut(ctx, p, &c.Run, claim), claim, c.Note, out)
			if err != nil {
				return err
			}
			return reportTold(cmd, &shrinkResult{describe(finding, &c.Run), finding}, verdict{Violations: finding.Story.Verdict.Violations})
		},
	}
	cmd.Flags().StringVar(&claim, "claim", "", "the `id` of the claim to keep broken (default the file's)")
	cmd.Flags().StringVar(&out, "out", "counterexamples", "`folder` for the result")
	cmd.Flags().BoolVar(&scheduleOnly, "schedule-only", false, "leave the scenario or graph as it is")
	return cmd
}

type shrinkResult struct {
	Counterexample *counterexample `json:"counterexample"`
	finding        *properties.Finding
}

func (r *shrinkResult) String() string { return fmt.Sprintf("%s\n\n%s", r.Counterexample, r.finding) }

// counterexample is the size of a shrunk run, and where it is.
type counterexample struct {
	Path     string `json:"path"`
	Nodes    int    `json:"nodes"`
	Requests int    `json:"requests"`
	Choices  int    `json:"choices"`
	from     *model.Run
}

func describe(f *properties.Finding, from *model.Run) *counterexample {
	nodes, requests := f.Story.Run.Size()
	return &counterexample{f.Path, nodes, requests, len(f.Story.Run.Schedule.Choices), from}
}

func (c *counterexample) String() string {
	nodes, requests := c.from.Size()
	sizes := []string{fmt.Sprintf("nodes %d -> %d", nodes, c.Nodes)}
	if c.from.Scenario != nil {
		sizes = append(sizes, fmt.Sprintf("requests %d -> %d", requests, c.Requests))
	}
	return fmt.Sprintf("Shrunk: %s, schedule choices %d.", strings.Join(sizes, ", "), c.Choices)
}
