package cli

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"example.com/turnstile/invariants/ledger"
)

func claimsCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "claims [NAME]",
		Short: "Print the ledger: each statement of the sources, and what testing has shown of it",
		Long: `Print the ledger: each statement of the sources, and what testing has shown of it.

NAME picks rows and prints them in full. It is a row's id, a source such as Lemma B.3 or B.3, a status,
an erratum, or a checker's id as violations and --claim give it.`,
		Example: "  turnstile claims\n  turnstile claims Lemma B.3\n  turnstile claims some-order\n  turnstile claims D4",
		RunE: func(cmd *cobra.Command, args []string) error {
			r := &claimsResult{Claims: ledger.Rows(), name: strings.Join(args, " ")}
			if strings.EqualFold(r.name, ledger.OwnBound.ID) {
				r.Claims, r.Checkers = []ledger.Row{}, []ledger.Checker{ledger.OwnBound}
				return reportTold(cmd, r, verdict{})
			} else if r.name != "" {
				if r.Claims = ledger.Find(r.name); len(r.Claims) == 0 {
					return fmt.Errorf("no row, source, status, erratum or checker is called %q; turnstile claims lists them", r.name)
				}
			}
			r.Checkers = ledger.Checkers(r.Claims...)
			return reportTold(cmd, r, verdict{})
		},
	}
}

type claimsResult struct {
	Claims   []ledger.Row     `json:"claims"`
	Checkers []ledger.Checker `json:"checkers"`
	name     string
}

func (r *claimsResult) String() string {
	var b strings.Builder
	if r.name == "" {
		summarizeLedger(&b)
		return b.String()
	}
	if i := slices.IndexFunc(r.Checkers, func(c ledger.Checker) bool { return strings.EqualFold(c.ID, r.name) }); i >= 0 {
		fmt.Fprintf(&b, "The checker %s (%s)\n", r.Checkers[i].ID, r.Checkers[i].Source)
		printField(&b, "tests", r.Checkers[i].Statement)
		b.WriteString("\n")
	}
	for _, row := range r.Claims {
		fmt.Fprintf(&b, "%s (%s)\n", row.Title(), row.ID)
		printField(&b, "says", row.Statement)
		printField(&b, "status", string(row.Status)+". "+row.Finding)
		label := "checkers"
		for _, c := range ledger.Checkers(row) {
			printField(&b, label, c.ID+": "+c.Statement)
			label = ""
		}
		printField(&b, "protocols", row.Protocols...)
		printField(&b, "tests", row.Tests...)
		printField(&b, "errata", row.Errata...)
		printField(&b, "replay", row.Counterexamples...)
		b.WriteString("\n")
	}
	if strings.Contains(b.String(), " K ") {
		printField(&b, "notation", ledger.Notation)
	}
	return strings.TrimSpace(b.String()) + "\n"
}

func summarizeLedger(b *strings.Builder) {
	table := tabwriter.NewWriter(b, 0, 0, 2, ' ', 0)
	for _, section := range ledger.Sections {
		fmt.Fprintf(table, "%s\n", section.Title)
		for _, row := range section.Rows {
			fmt.Fprintf(table, "  %-9s\t%s\t%s\n", row.Status, row.Title(), strings.Join(row.Checkers, " "))
		}
		fmt.Fprintln(table)
	}
	table.Flush()
	for _, status := range ledger.Statuses {
		printField(b, string(status), status.Meaning())
	}
	b.WriteString("\nThe last column has the checkers' ids. For a row in full: turnstile claims B.3, or a checker's id.\n")
}

// printField prints a label and its values, wrapped at 100 columns. With no values it prints nothing.
func printField(b *strings.Builder, label string, values ...string) {
	if len(values) == 0 {
		return
	}
	const width = 100
	line := fmt.Sprintf("  %-10s", label)
	for word := range strings.FieldsSeq(strings.Join(values, ", ")) {
		if len(line)+len(word) >= width {
			fmt.Fprintln(b, line)
			line = fmt.Sprintf("  %-10s", "")
		}
		line += " " + word
	}
	fmt.Fprintln(b, line)
}
