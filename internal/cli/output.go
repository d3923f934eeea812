package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"slices"
	"text/tabwriter"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"example.com/turnstile/invariants"
)

func asJSON(cmd *cobra.Command) bool {
	on, _ := cmd.Root().PersistentFlags().GetBool("json")
	return on
}

// verdict is the part that every result has.
type verdict struct {
	Violations []invariants.Violation `json:"violations"`
	Bounds     []invariants.Cost      `json:"bounds,omitempty"`
}

func verdictOf(v *invariants.Verdict) verdict { return verdict{v.Violations, v.Costs} }

// report prints a result with its costs and its violations, as text or as JSON, and returns the
// exit status as an error.
func report(cmd *cobra.Command, result fmt.Stringer, v verdict) error {
	err := reportTold(cmd, result, v)
	if !asJSON(cmd) {
		printVerdict(cmd.OutOrStdout(), v)
	}
	return err
}

// reportTold is report for a result whose text tells the verdict itself.
func reportTold(cmd *cobra.Command, result fmt.Stringer, v verdict) (err error) {
	if asJSON(cmd) {
		err = printJSON(cmd.OutOrStdout(), result, v)
	} else if result != nil {
		_, err = fmt.Fprint(cmd.OutOrStdout(), result)
	}
	if err == nil && len(v.Violations) > 0 {
		return violated
	}
	return err
}

// text is a result with no fields.
type text string

func (t text) String() string { return string(t) }

func (text) MarshalJSON() ([]byte, error) { return []byte("{}"), nil }

func printVerdict(w io.Writer, v verdict) {
	printCosts(w, v.Bounds)
	for _, violation := range v.Violations {
		fmt.Fprintln(w, "VIOLATION", violation)
	}
	if len(v.Violations) == 0 {
		fmt.Fprintln(w, "No violation.")
	}
}

func printCosts(w io.Writer, costs []invariants.Cost) {
	if len(costs) == 0 {
		return
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "\n  cost\tmeasured\tbound\tclaim")
	for _, c := range costs {
		fmt.Fprintf(table, "  %s\t%d\t%d\t%s\n", c.What, c.Measured, c.Bound, c.Claim)
	}
	fmt.Fprintln(table)
	table.Flush()
}

// printJSON writes the fields of result and of v as one object.
func printJSON[T any](w io.Writer, result T, v verdict) error {
	if v.Violations == nil {
		v.Violations = []invariants.Violation{}
	}
	head, err := json.Marshal(result)
	if err != nil {
		return err
	}
	tail, err := json.Marshal(v)
	if len(head) > len("{}") && head[0] == '{' {
		tail = slices.Concat(head[:len(head)-1], []byte(","), tail[1:])
	}
	if err == nil {
		_, err = fmt.Fprintf(w, "%s\n", tail)
	}
	return err
}

// progress shows a bar while standard error is a terminal. total is -1 if it is unknown.
func progress(total int64, unit string) (show func(done int64), clear func()) {
	bar := progressbar.NewOptions64(total,
		progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetVisibility(term.IsTerminal(int(os.Stderr.Fd()))),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionShowCount(), progressbar.OptionShowIts(),
		progressbar.OptionSetItsString(unit), progressbar.OptionClearOnFinish())
	return func(done int64) { _ = bar.Set64(done) }, func() { _ = bar.Finish() }
}
