package cli

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"example.com/turnstile/properties/viewer"
)

func viewCommand() *cobra.Command {
	var (
		out      string
		repaired bool
	)
	cmd := &cobra.Command{
		Use:     "view FILE",
		Short:   "Turn a saved run into a page that steps through it",
		Example: "  turnstile view testdata/errata/D4.json --out d4.html",
		Args:    oneFile("saved run"),
		RunE: func(cmd *cobra.Command, args []string) error {
			p, c, err := loadSaved(args[0], repaired)
			if err != nil {
				return err
			}
			if out == "" {
				out = strings.TrimSuffix(filepath.Base(args[0]), filepath.Ext(args[0])) + ".html"
			}
			story, err := viewer.Write(p, p.New(), c, args[0], out)
			if err != nil {
				return err
			}
			return report(cmd, viewResult{out}, verdict{Violations: story.Verdict.Violations})
		},
	}
	cmd.Flags().StringVar(&out, "out", "", "write the page to this `file` (default FILE's name with .html, in this folder)")
	cmd.Flags().BoolVar(&repaired, "repaired", false, "ignore the file's reading, and show the repaired protocol")
	return cmd
}

type viewResult struct {
	Page string `json:"page"`
}

func (r viewResult) String() string { return fmt.Sprintf("Wrote %s: open it in a browser.\n", r.Page) }
