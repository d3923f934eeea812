package cli

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"example.com/turnstile/invariants/history"
)

func checkCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "check HISTORY",
		Short: "Check the history that your own controller recorded, in any language",
		Long: `Check the history that your own controller recorded, in any language: every request is answered
once, at most M are granted, and at least M - W are granted if one is rejected.

HISTORY is a file, or - for standard input, with one JSON object on each line:

  {"M": 1, "W": 0}
  {"id": 1, "event": "request"}
  {"id": 1, "event": "granted"}

An event is request, granted, rejected or void. Other fields are ignored.`,
		Example: "  turnstile check testdata/histories/valid.jsonl\n  ./my-controller | turnstile check -",
		Args:    oneFile("history file, or - for standard input"),
		RunE: func(cmd *cobra.Command, args []string) error {
			in, name := cmd.InOrStdin(), "standard input"
			if args[0] != "-" {
				f, err := os.Open(args[0])
				if err != nil {
					return err
				}
				defer f.Close()
				in, name = f, args[0]
			}
			result, err := history.Check(in)
			if err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
			return report(cmd, result, verdictOf(&result.Verdict))
		},
	}
}
