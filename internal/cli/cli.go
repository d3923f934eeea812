// Package cli is the turnstile command: one file for each subcommand, over the library.
package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"
)

// exitStatus ends the program with a status, when all has been said.
type exitStatus int

const (
	violated   exitStatus = 1
	badInput   exitStatus = 2
	incomplete exitStatus = 3
)

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// Main runs the command line and returns the exit status.
func Main() int {
	root := &cobra.Command{
		Use:   "turnstile",
		Short: "An executable proof companion to the (M,W)-controller and to Mega-Merger",
		Long: `An executable proof companion to Korman and Kutten's (M,W)-controller and to Mega-Merger.

It exits with 0 if every check holds, 1 if a claim is violated, 2 on bad input, and 3 if it was cut short.`,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.CompletionOptions.HiddenDefaultCmd = true
	root.PersistentFlags().Bool("json", false, "print one JSON object")
	root.AddCommand(
		runCommand(),
		fuzzCommand(),
		exploreCommand(),
		electCommand(),
		replayCommand(),
		viewCommand(),
		shrinkCommand(),
		tightenCommand(),
		claimsCommand(),
		reportCommand(),
		versionCommand(),
		checkCommand(),
		sweepCommand(),
	)
	for _, cmd := range root.Commands() {
		cmd.Flags().VisitAll(readAsDecimal)
	}
	var status exitStatus
	if cmd, err := root.ExecuteC(); err != nil && !errors.As(err, &status) {
		fmt.Fprintln(os.Stderr, "turnstile:", err)
		if asJSON(cmd) || slices.Contains(os.Args, "--json") { // bad usage may stop the flags from being read
			_ = printJSON(os.Stdout, failure{err.Error()}, verdict{})
		}
		return int(badInput)
	}
	return int(status)
}

type failure struct {
	Error string `json:"error"`
}

// oneFile requires exactly one argument, and says what it is.
func oneFile(what string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) != 1 {
			return fmt.Errorf("%s takes one %s; see turnstile %s --help", cmd.Name(), what, cmd.Name())
		}
		return nil
	}
}
