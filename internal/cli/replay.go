package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"example.com/turnstile/model"
	"example.com/turnstile/properties"
	"example.com/turnstile/properties/trial"
)

func replayCommand() *cobra.Command {
	var repaired bool
	cmd := &cobra.Command{
		Use:     "replay FILE",
		Short:   "Repeat a saved run and tell its story",
		Example: "  turnstile replay testdata/errata/D4.json\n  turnstile replay testdata/errata/D4.json --repaired",
		Args:    oneFile("saved run"),
		RunE: func(cmd *cobra.Command, args []string) error {
			p, c, err := loadSaved(args[0], repaired)
			if err != nil {
				return err
			}
			story := properties.Tell(p, &c.Run)
			if !asJSON(cmd) {
				if c.Note != "" {
					fmt.Fprintln(cmd.OutOrStdout(), c.Note)
				}
				fmt.Fprintln(cmd.OutOrStdout(), story.Events())
			}
			story.Lead(c.Claim)
			return report(cmd, story.Result, verdictOf(&story.Verdict))
		},
	}
	cmd.Flags().BoolVar(&repaired, "repaired", false, "ignore the file's reading, and run the repaired protocol")
	return cmd
}

// loadSaved reads a saved run. Repaired, it loses its reading, and the note about what that breaks.
func loadSaved(path string, repaired bool) (*trial.Protocol, *model.Counterexample, error) {
	p, c, err := properties.Load(path)
	if err == nil && repaired {
		c.Reading, c.Note = "", ""
	}
	return p, c, err
}
