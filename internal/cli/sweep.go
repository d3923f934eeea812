package cli

import (
	"cmp"

	"github.com/spf13/cobra"

	"example.com/turnstile/properties/sweep"
)

func sweepCommand() *cobra.Command {
	var (
		full  bool
		asked sweep.Size
		seed  uint64
	)
	cmd := &cobra.Command{
		Use:     "sweep",
		Short:   "Measure how costs grow with n and M/W, beside their bounds and the trivial controller",
		Example: "  turnstile sweep\n  turnstile sweep --full --json",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			size := sweep.Quick
			if full {
				size = sweep.Full
			}
			size.Nodes, size.Ratio = cmp.Or(asked.Nodes, size.Nodes), cmp.Or(asked.Ratio, size.Ratio)
			ctx, stop := interruptible(cmd)
			defer stop()
			show, clear := progress(-1, "rows")
			result, err := sweep.Run(ctx, size, seed, show)
			if clear(); err != nil {
				return err
			}
			if err := report(cmd, result, verdict{Violations: result.Violations}); err != nil || !result.Stopped {
				return err
			}
			return incomplete
		},
	}
	cmd.Flags().BoolVar(&full, "full", false, "go to n = 100,000 and M/W = 1,000,000, which takes minutes")
	cmd.Flags().Int64Var(&asked.Nodes, "nodes", 0, "the greatest n (default 10,000)")
	cmd.Flags().Int64Var(&asked.Ratio, "ratio", 0, "the greatest M/W (default 100,000)")
	cmd.Flags().Uint64Var(&seed, "seed", 1, "the same seed gives the same result")
	return cmd
}
