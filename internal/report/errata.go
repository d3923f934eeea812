package report

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/turnstile/invariants/ledger"
	"example.com/turnstile/model"
	"example.com/turnstile/properties"
	"example.com/turnstile/properties/viewer"
	"example.com/turnstile/testdata"
)

// exhibit is a saved run that the page tells.
type exhibit struct {
	*model.Counterexample
	Name  string
	Story *properties.Story
	// File and Page are the saved run and the viewer's page, from the report's folder. A run that the
	// viewer refuses has no page.
	File, Page string
}

// exhibit tells a run that is saved in the report's folder, and writes its page beside it.
func (r *Report) exhibit(file string) (*exhibit, error) {
	p, c, err := properties.Load(r.path(file))
	if err != nil {
		return nil, err
	}
	stem := strings.TrimSuffix(file, ".json")
	e := &exhibit{Counterexample: c, Name: path.Base(stem), Story: properties.Tell(p, &c.Run), File: file}
	e.Story.Lead(c.Claim)
	recorded, err := viewer.Write(p, p.New(), c, r.path(file), r.path(stem+".html"))
	if recorded == nil {
		return e, nil
	}
	e.Page = stem + ".html"
	return e, err
}

// erratum is an exhibit that should fail as written, and pass without its reading.
type erratum struct {
	*exhibit
	Repaired *properties.Story
}

// Reproduced tells whether the run broke its claim as written.
func (e erratum) Reproduced() bool { return e.Story.Verdict.Breaks(e.Claim) }

// Rows lists the ledger's rows that rest on this run.
func (e erratum) Rows() []ledger.Row {
	return slices.DeleteFunc(ledger.Rows(), func(row ledger.Row) bool { return !slices.Contains(row.Counterexamples, "testdata/"+e.File) })
}

// replayErrata copies the errata into the report's folder, where readers can replay them too.
func (r *Report) replayErrata() error {
	files, err := fs.Glob(testdata.Errata, "errata/*.json")
	if err != nil {
		return err
	}
	// By their letters in the order of the sources, and then by number.
	place := func(file string) int {
		var letter rune
		var number int
		_, _ = fmt.Sscanf(file, "errata/%c%d", &letter, &number)
		return 1000*strings.IndexRune("SDAGY", letter) + number
	}
	slices.SortFunc(files, func(a, b string) int { return cmp.Or(place(a)-place(b), len(a)-len(b), cmp.Compare(a, b)) })
	for _, file := range files {
		text, err := testdata.Errata.ReadFile(file)
		if err == nil {
			err = model.WriteFile(r.path(file), text)
		}
		if err != nil {
			return err
		}
		e, err := r.exhibit(file)
		if err != nil {
			return err
		}
		p, _ := properties.Lookup(e.Protocol) // Load has found it
		run := e.Run.Clone()
		run.Reading = ""
		repaired := properties.Tell(p, run)
		if r.errata = append(r.errata, erratum{e, repaired}); repaired.Verdict.Failed() {
			f, err := properties.Keep(p, run, repaired.Verdict.Violations[0].Claim, "The run of erratum "+e.Name+", repaired.", r.path(counterexamples))
			if err != nil {
				return err
			}
			r.Findings = append(r.Findings, f)
		}
	}
	return nil
}

func (r *Report) path(file string) string { return filepath.Join(r.dir, filepath.FromSlash(file)) }
