package cli

import (
	"cmp"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
	"example.com/turnstile/properties/adversary"
)

func tightenCommand() *cobra.Command {
	var (
		search adversary.Search
		names  []string
		out    string
	)
	for _, g := range adversary.Goals {
		names = append(names, g.Name)
	}
	cmd := &cobra.Command{
		Use:       "tighten [GOAL...]",
		Short:     "Search for the runs that come closest to each bound",
		Long:      "Search for the runs that come closest to each bound.\n\nGoals: " + strings.Join(names, ", ") + ". The default is all of them.",
		Example:   "  turnstile tighten mobile-waste --psi 2 --out worst",
		ValidArgs: names,
		Args:      cobra.OnlyValidArgs,
		RunE: func(cmd *cobra.Command, args []string) error {
			const mostNodes = 100_000
			if search.Nodes < 0 || search.Nodes > mostNodes || search.Steps < 0 {
				return fmt.Errorf("--nodes is from 1 to %d, and --steps is not negative", mostNodes)
			}
			var searches []adversary.Search
			for _, g := range adversary.Goals {
				named, fits := slices.Contains(args, g.Name), search.Psi == 0 || g.MeasuresWaste()
				if named && !fits {
					return fmt.Errorf("--psi is for the goals that measure waste, and %s does not", g.Name)
				}
				if s := search; named || len(args) == 0 && fits {
					s.Goal, s.Nodes = g, cmp.Or(s.Nodes, g.Nodes)
					searches = append(searches, s)
				}
			}
			return tighten(cmd, searches, out)
		},
	}
	f := cmd.Flags()
	f.IntVar(&search.Nodes, "nodes", 0, "size of the inputs (default each goal's own)")
	f.IntVar(&search.Steps, "steps", 20_000, "changes to try for each goal")
	f.Int64Var(&search.Psi, "psi", 0, "for the waste goals: replace the paper's psi, and still measure against W")
	f.Uint64Var(&search.Seed, "seed", 1, "the same seed gives the same result")
	f.StringVar(&out, "out", "", "save each goal's worst run in this `folder`")
	return cmd
}

func tighten(cmd *cobra.Command, searches []adversary.Search, out string) error {
	ctx, stop := interruptible(cmd)
	defer stop()
	var (
		group  errgroup.Group
		result = tightenResult{make([]closest, len(searches))}
		v      verdict
	)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, s := range searches {
		group.Go(func() error {
			if ctx.Err() != nil { // even a search's first run can take minutes
				return nil
			}
			w, err := s.Run(ctx)
			if err != nil {
				return err
			}
			row := &result.Goals[i]
			if *row = (closest{s.Goal.Name, s.Nodes, w.Steps, w.Cost, w.Ratio(), "", w.Violations}); out == "" && len(w.Violations) == 0 {
				return nil
			}
			c := model.Counterexample{Run: *w.Run, Note: fmt.Sprintf("The worst case found for the goal %s: %d, against a bound of %d.", s.Goal.Name, w.Measured, w.Bound)}
			if len(w.Violations) > 0 {
				c.Claim = w.Violations[0].Claim
			}
			row.Path = filepath.Join(cmp.Or(out, "counterexamples"), s.Goal.Name+".json")
			return c.Save(row.Path)
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	result.Goals = slices.DeleteFunc(result.Goals, func(row closest) bool { return row.Goal == "" })
	for _, row := range result.Goals {
		v.Violations = append(v.Violations, row.violations...)
	}
	if err := report(cmd, result, v); err != nil || ctx.Err() == nil {
		return err
	}
	return incomplete
}

type tightenResult struct {
	Goals []closest `json:"goals"`
}

type closest struct {
	Goal  string `json:"goal"`
	Nodes int    `json:"nodes"`
	Steps int    `json:"steps"`
	invariants.Cost
	Ratio      float64 `json:"ratio"`
	Path       string  `json:"path,omitempty"`
	violations []invariants.Violation
}

func (r tightenResult) String() string {
	var b strings.Builder
	table := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "goal\tnodes\tsteps\tmeasured\tbound\tratio\t")
	for _, g := range r.Goals {
		fmt.Fprintf(table, "%s\t%d\t%d\t%d\t%d\t%.3f\t%s\n", g.Goal, g.Nodes, g.Steps, g.Measured, g.Bound, g.Ratio, g.Path)
	}
	table.Flush()
	return b.String()
}
