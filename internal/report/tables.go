package report

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"math"
	"strconv"
	"strings"

	"example.com/turnstile/invariants/ledger"
)

// table is written as tables/NAME.csv and tables/NAME.tex.
type table struct {
	Name    string
	Columns []column
	Rows    [][]string
}

// column has a heading, and a LaTeX alignment. One that has none is too wide for paper, and is only in the CSV.
type column struct{ Heading, Align string }

func wrapped(share float64) string {
	return fmt.Sprintf(`>{\raggedright\arraybackslash}p{%g\linewidth}`, share)
}

func (t *table) add(cells ...any) {
	row := make([]string, len(cells))
	for i, cell := range cells {
		if x, ok := cell.(float64); ok {
			cell = strconv.FormatFloat(math.Round(x*1e4)/1e4, 'f', -1, 64)
		}
		row[i] = fmt.Sprint(cell)
	}
	t.Rows = append(t.Rows, row)
}

func (t *table) headings() (row []string) {
	for _, c := range t.Columns {
		row = append(row, c.Heading)
	}
	return row
}

func (t *table) csv() []byte {
	var b bytes.Buffer
	_ = csv.NewWriter(&b).WriteAll(append([][]string{t.headings()}, t.Rows...)) // a buffer takes everything
	return b.Bytes()
}

// A bracket or a star would be read as an argument of the \\ before it, and two hyphens as a dash.
var escapeLaTeX = strings.NewReplacer(`\`, `\textbackslash{}`, `{`, `\{`, `}`, `\}`, `&`, `\&`, `%`, `\%`, `$`, `\$`, `#`, `\#`,
	`_`, `\_`, `^`, `\textasciicircum{}`, `~`, `\textasciitilde{}`, `<`, `\textless{}`, `>`, `\textgreater{}`, `|`, `\textbar{}`,
	` "`, " ``", `"`, `''`, `[`, `{[}`, `*`, `{*}`, `--`, `-{}-`, "\n", " ")

// latex gives a table for \input, under a comment that says where it comes from.
func (t *table) latex(origin string) []byte {
	var b bytes.Buffer
	line := func(row []string) {
		var cells []string
		for i, c := range t.Columns {
			if c.Align != "" {
				cells = append(cells, escapeLaTeX.Replace(row[i]))
			}
		}
		fmt.Fprintln(&b, strings.Join(cells, " & "), `\\`)
	}
	fmt.Fprintf(&b, "%% %s\n%% Needs \\usepackage{array,longtable}.\n\\begin{longtable}{", origin)
	for _, c := range t.Columns {
		b.WriteString(c.Align)
	}
	b.WriteString("}\n\\hline\n")
	line(t.headings())
	b.WriteString("\\hline\n\\endhead\n")
	for _, row := range t.Rows {
		line(row)
	}
	b.WriteString("\\hline\n\\end{longtable}\n")
	return b.Bytes()
}

// tables lists all but those of the figures.
func (r *Report) tables() []*table {
	claims := &table{Name: "claims", Columns: []column{{"id", ""}, {"source", wrapped(.2)}, {"topic", wrapped(.26)}, {"statement", ""},
		{"status", "l"}, {"finding", ""}, {"checkers", ""}, {"errata", wrapped(.12)}, {"executions", "r"}, {"reached", ""}, {"cases", ""}, {"violated in this report", ""}}}
	for _, row := range ledger.Rows() {
		e := r.evidenceFor(row)
		claims.add(row.ID, row.Source, row.Topic, row.Statement, row.Status, row.Finding, strings.Join(row.Checkers, " "),
			strings.Join(row.Errata, " "), e.Executions, e.Cases.Reached(), len(e.Cases), yesNo(e.Violated))
	}
	campaigns := &table{Name: "campaigns", Columns: []column{{"protocol", "l"}, {"executions", "r"}, {"messages", "r"}, {"reached", "r"}, {"cases", "r"}, {"result", wrapped(.16)}}}
	cases := &table{Name: "cases", Columns: []column{{"protocol", "l"}, {"case", wrapped(.6)}, {"runs", "r"}}}
	for _, o := range r.Campaigns {
		list := casesOf(o)
		campaigns.add(o.Protocol, o.Executions, o.Messages, list.Reached(), len(list), resultOf(o))
		for _, c := range list {
			cases.add(o.Protocol, c.Name, c.Runs)
		}
	}
	bounds := &table{Name: "bounds", Columns: []column{{"checker", wrapped(.2)}, {"cost", wrapped(.26)}, {"runs", "r"}, {"measured", "r"}, {"bound", "r"}, {"protocol", ""}, {"run", ""}}}
	for _, c := range r.closest() {
		bounds.add(c.Claim, c.What, c.Runs, c.Measured, c.Bound, c.Protocol, c.Number)
	}
	errata := &table{Name: "errata", Columns: []column{{"erratum", wrapped(.12)}, {"protocol", ""}, {"what happens", wrapped(.42)}, {"checker", wrapped(.16)}, {"reproduced", "l"}, {"passes by default", ""}}}
	for _, e := range r.errata {
		errata.add(e.Name, e.Protocol, e.Note, e.Claim, yesNo(e.Reproduced()), yesNo(!e.Repaired.Verdict.Failed()))
	}
	return []*table{claims, campaigns, cases, bounds, errata}
}

func yesNo(yes bool) string {
	if yes {
		return "yes"
	}
	return "no"
}
