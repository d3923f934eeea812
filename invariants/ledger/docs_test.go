package ledger_test

import (
	"flag"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"
	"text/template"

	"github.com/google/go-cmp/cmp"
	"github.com/google/renameio/v2/maybe"

	"example.com/turnstile/invariants/ledger"
)

var update = flag.Bool("update", false, "rewrite docs/claims.md")

func TestTheDocsPageIsCurrent(t *testing.T) {
	page := template.Must(template.New("claims.md.tmpl").Funcs(template.FuncMap{
		"join":     strings.Join,
		"base":     path.Base,
		"code":     func(names []string) string { return "`" + strings.Join(names, "`, `") + "`" },
		"anchor":   strings.NewReplacer(".", "").Replace,
		"sections": func() []ledger.Section { return ledger.Sections },
		"statuses": func() []ledger.Status { return ledger.Statuses },
		"checkers": func() []ledger.Checker { return ledger.Checkers(ledger.Rows()...) },
		"ownBound": func() ledger.Checker { return ledger.OwnBound },
		"count":    func(s ledger.Status) int { return len(ledger.Find(string(s))) },
	}).ParseFiles("testdata/claims.md.tmpl"))
	var want strings.Builder
	file := filepath.Join(root, "docs", "claims.md")
	err := page.Execute(&want, ledger.Notation)
	if err == nil && *update {
		err = maybe.WriteFile(file, []byte(want.String()), 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
	got, _ := os.ReadFile(file)
	if diff := cmp.Diff(string(got), want.String()); diff != "" {
		t.Errorf("docs/claims.md is out of date; run go test ./invariants/ledger -update\n%s", diff)
	}
}
