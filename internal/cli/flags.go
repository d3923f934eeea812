package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"example.com/turnstile/model"
)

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
		return nil
	})
}
