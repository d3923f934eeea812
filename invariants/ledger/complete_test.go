package ledger_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/turnstile/invariants"
	"example.com/turnstile/invariants/ledger"
	_ "example.com/turnstile/properties/blackbox" // declares ledger.OwnBound
)

func TestEveryNumberedStatementHasARow(t *testing.T) {
	const numbered = `Claim 3.1, Lemma 3.2, Lemma 3.3, Lemma 3.4, Theorem 3.5, Theorem 4.1, Observation B.1, Observation B.2,
		Lemma B.3, Lemma B.4, Lemma B.5, Theorem B.6, Theorem B.7, Corollary B.8, Claim C.1, Claim C.2, Lemma C.3, Corollary C.4`
	for _, source := range regexp.MustCompile(`,\s+`).Split(numbered, -1) {
		if !slices.ContainsFunc(ledger.Find(source), func(r ledger.Row) bool { return r.Status != ledger.Unchecked }) {
			t.Errorf("%s has no row, or none that is checked", source)
		}
	}
}

func TestEveryCheckerIsInARow(t *testing.T) {
	listed := append(ledger.Checkers(ledger.Rows()...), ledger.OwnBound)
	for _, claim := range invariants.Claims() {
		if !slices.ContainsFunc(listed, func(c ledger.Checker) bool { return c.ID == claim.ID && c.Statement == claim.Statement }) {
			t.Errorf("the checker %s (%s) is in no row: add it to one in invariants/ledger, and run its tests with -update", claim.ID, claim.Source)
		}
	}
}

// The test above sees only the checkers that are linked into it.
func TestEveryCheckerIsLinkedHere(t *testing.T) {
	declaration, found := regexp.MustCompile(`NewClaim\(\s*"([^"]+)"`), 0
	err := filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		source, err := os.ReadFile(path)
		for _, m := range declaration.FindAllSubmatch(source, -1) {
			if found++; !declared(string(m[1])) {
				t.Errorf("%s declares %s: import its package here", path, m[1])
			}
		}
		return err
	})
	if err != nil || found != len(invariants.Claims()) {
		t.Errorf("%d declarations for %d checkers: %v", found, len(invariants.Claims()), err)
	}
}

func TestEveryErratumIsInARow(t *testing.T) {
	files, _ := fs.Glob(os.DirFS(root), "testdata/errata/*.json")
	if len(files) == 0 {
		t.Fatal("no errata")
	}
	for _, file := range files {
		if !slices.ContainsFunc(ledger.Rows(), func(r ledger.Row) bool { return slices.Contains(r.Counterexamples, file) }) {
			t.Errorf("%s is in no row: add it to one in invariants/ledger, and run its tests with -update", file)
		}
	}
}
