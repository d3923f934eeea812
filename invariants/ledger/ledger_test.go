package ledger_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/turnstile/invariants"
	"example.com/turnstile/invariants/ledger"
	"example.com/turnstile/model"
	"example.com/turnstile/properties"
)

const root = "../.."

// contains tells whether some file that matches the pattern has this text.
func contains(pattern, text string) bool {
	paths, _ := filepath.Glob(filepath.Join(root, pattern))
	return slices.ContainsFunc(paths, func(path string) bool {
		content, _ := os.ReadFile(path)
		return strings.Contains(string(content), text)
	})
}

func declared(id string) bool {
	return slices.ContainsFunc(invariants.Claims(), func(c *invariants.Claim) bool { return c.ID == id })
}

// faults lists the ways in which a row points at nothing, or lacks what its status needs.
func faults(r ledger.Row) (found []string) {
	require := func(ok bool, format string, args ...any) {
		if !ok {
			found = append(found, fmt.Sprintf(format, args...))
		}
	}
	for _, id := range r.Checkers {
		require(declared(id), "no checker %s", id)
	}
	for _, test := range r.Tests {
		folder, name, _ := strings.Cut(test, ".")
		require(contains(folder+"/*_test.go", "\nfunc "+name+"(t *testing.T)"), "no test %s", test)
	}
	marks := invariants.PaperScaleMarks()
	for _, name := range r.Protocols {
		p, err := properties.Lookup(name)
		if require(err == nil, "no protocol %s", name); err == nil {
			marks = append(marks, p.Marks...)
		}
	}
	for _, beginning := range r.Cases {
		require(slices.ContainsFunc(marks, func(m invariants.Mark) bool { return strings.HasPrefix(m.String(), beginning) }), "no mark %s", beginning)
	}
	for _, id := range r.Errata {
		_, err := properties.ForReading(model.Reading(id))
		require(err == nil || contains("docs/*.md", "\n| "+id+" |"), "no erratum %s among the readings or in the docs", id)
	}
	for _, path := range r.Counterexamples {
		_, c, err := properties.Load(filepath.Join(root, path))
		if require(err == nil, "no saved run %s", path); err == nil {
			require(c.Reading == "" || slices.Contains(r.Errata, string(c.Reading)), "%s shows an erratum that the row lacks", path)
		}
	}
	require(!declared(r.ID), "a checker has the row's id")
	require(r.Status.Meaning() != "" && r.Source != "" && r.Topic != "" && r.Statement != "" && r.Finding != "", "a part is missing")
	if r.Status == ledger.Unchecked {
		require(len(r.Checkers) == 0, "unchecked, with a checker")
	} else {
		require(len(r.Checkers) > 0 && len(r.Tests) > 0 && len(r.Protocols) > 0, "a status with no evidence")
	}
	if r.Status == ledger.Repaired || r.Status == ledger.Refuted {
		require(len(r.Counterexamples) > 0, "a failure with no counterexample")
	}
	return found
}

func TestEveryRowPointsAtSomething(t *testing.T) {
	for _, r := range ledger.Rows() {
		for _, fault := range faults(r) {
			t.Errorf("%s: %s", r.ID, fault)
		}
		if rows := ledger.Find(r.ID); len(rows) != 1 {
			t.Errorf("%s names %d rows", r.ID, len(rows))
		}
	}
}

func TestASpoiledRowIsNoticed(t *testing.T) {
	for want, spoil := range map[string]func(*ledger.Row){
		"no checker":        func(r *ledger.Row) { r.Checkers = []string{"beauty"} },
		"no test seq.TestG": func(r *ledger.Row) { r.Tests = []string{"seq.TestGrant"} },
		"no test dist.Test": func(r *ledger.Row) { r.Tests = []string{"dist.TestGrantOrReject"} },
		"no protocol":       func(r *ledger.Row) { r.Protocols = append([]string{"paxos"}, r.Protocols...) },
		"no mark":           func(r *ledger.Row) { r.Cases = []string{"yo-yo"} },
		"no erratum":        func(r *ledger.Row) { r.Errata = []string{"S4", "S99"} },
		"no saved run":      func(r *ledger.Row) { r.Counterexamples = []string{"testdata/errata/S99.json"} },
		"the row lacks":     func(r *ledger.Row) { r.Errata = nil },
		"row's id":          func(r *ledger.Row) { r.ID = "safety" },
		"missing":           func(r *ledger.Row) { r.Status = "likely" },
		"with a checker":    func(r *ledger.Row) { r.Status = ledger.Unchecked },
		"no evidence":       func(r *ledger.Row) { r.Tests = nil },
		"no counterexample": func(r *ledger.Row) { r.Counterexamples = nil },
	} {
		r := ledger.Find("claim-3.1")[0]
		if spoil(&r); len(faults(r)) != 1 || !strings.Contains(faults(r)[0], want) {
			t.Errorf("want %q, got %q", want, faults(r))
		}
	}
}
