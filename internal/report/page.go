package report

import (
	"bytes"
	"embed"
	"html/template"
	"os"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"example.com/turnstile/invariants"
	"example.com/turnstile/invariants/ledger"
	"example.com/turnstile/model"
	"example.com/turnstile/properties"
)

//go:embed page
var pageFiles embed.FS

// page is what the template sees.
type page struct {
	*Report
	Notation string
	Caveats  []string
	Sections []ledger.Section
	Statuses []ledger.Status
	Swept    []invariants.Violation
	Exhibits []*exhibit
	Errata   []erratum
	Figures  []*figure
	Bounds   []closest
}

func (r *Report) writePage() error {
	p := page{Report: r, Notation: ledger.Notation, Caveats: r.caveats(), Swept: r.swept,
		Sections: ledger.Sections, Statuses: ledger.Statuses, Errata: r.errata, Figures: r.figures, Bounds: r.closest()}
	for _, f := range r.Findings {
		e, err := r.exhibit(relative(f))
		if err != nil {
			return err
		}
		e.Story = f.Story // on goroutines, telling it again may not show the failure
		p.Exhibits = append(p.Exhibits, e)
	}
	t, err := template.New(index).Funcs(template.FuncMap{
		"number":   message.NewPrinter(language.English).Sprint,
		"typeset":  typeset,
		"join":     strings.Join,
		"rows":     func(s ledger.Status) int { return len(ledger.Find(string(s))) },
		"evidence": r.evidenceFor,
		"cases":    casesOf,
		"allCases": func() hardCases { return casesOf(r.Campaigns...) },
		"result":   resultOf,
		"faulty":   func(o *properties.Outcome) bool { return o.Failure != nil || o.Stopped || o.Others > 0 },
		"replayed": func(id string) bool {
			return slices.ContainsFunc(r.errata, func(e erratum) bool { return e.Name == id })
		},
	}).ParseFS(pageFiles, "page/*")
	if err != nil {
		return err
	}
	var text bytes.Buffer
	if err := t.Execute(&text, p); err != nil {
		return err
	}
	old, _ := os.ReadFile(r.Index()) // there may be none
	if err := model.WriteFile(r.Index(), text.Bytes()); err != nil {
		return err
	}
	// What only an earlier report in this folder had would pass for this one's.
	for _, link := range figureOrTable.FindAllSubmatch(old, -1) {
		if !bytes.Contains(text.Bytes(), link[0]) {
			_ = os.Remove(r.path(string(link[1])))
		}
	}
	return nil
}

var (
	figureOrTable = regexp.MustCompile(`href="((?:figures|tables)/[a-z-]+\.[a-z]+)"`)
	exponent      = regexp.MustCompile(`\^(?:\(([^)]*)\)|(\w))`)
	symbol        = regexp.MustCompile(`\b(psi|phi|beta|log2)\b`)
	symbols       = map[string]string{"psi": "ψ", "phi": "φ", "beta": "β", "log2": "log<sub>2</sub>"}
)

// typeset escapes the ledger's plain text, and sets its exponents and Greek letters.
func typeset(text string) template.HTML {
	text = exponent.ReplaceAllString(template.HTMLEscapeString(text), "<sup>$1$2</sup>")
	return template.HTML(symbol.ReplaceAllStringFunc(text, func(name string) string { return symbols[name] }))
}
