package main

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var build = flag.Bool("turnstile.mutants", false, "build a few mutants and hunt them")

// Loading fails on a patch whose old text does not occur exactly once, and on a stale argument.
func TestEveryPatchStillApplies(t *testing.T) {
	all, err := load("../..")
	if err != nil {
		t.Fatal(err)
	}
	if _, err := weave(all); err != nil {
		t.Fatal(err)
	}
	if n := len(keep(all, func(m *mutant) bool { return m.suite == written })); n < 80 {
		t.Errorf("only %d patches", n)
	}
}

const sample = `package p

func f(n *node, d int) bool {
	if n.reading == model.D1 && d > 7 {
		d = 9
	}
	n.visit()
	return d < 1 && n.reading != model.D2
}
`

func TestBadPatchesAreRefused(t *testing.T) {
	for patch, want := range map[string]string{
		"x: gone\n- d = 8\n+ d = 7":   "occurs 0 times",
		"x: twice\n- n.reading\n+ 0":  "occurs 2 times",
		"x: idle\n- d = 9\n+ d = 9":   "changes nothing",
		"x: stray\n- d = 9\nd = 7":    "neither - nor +",
		"no reason\n- d = 9\n+ d = 7": "what goes wrong",
		"x: outside\n- d int\n+ e":    "one function",
	} {
		m, err := parsePatch(patch, &source{"p/p.go", sample})
		if err == nil {
			_, err = weave([]*mutant{m})
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", patch, err, want)
		}
	}
}

func TestTheSweepSparesReadings(t *testing.T) {
	list, err := sweepFile(&source{"p/p.go", sample}, swept, (*sweeper).mutate)
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, m := range list {
		names = append(names, m.name)
	}
	want := []string{"p/p f: drop n.visit()", "p/p f: d < 1 [&& → ||] n.reading != model.D2", "p/p f: d [< → <=] 1", "p/p f: d < [1 → 2]", "p/p f: d < [1 → 0]"}
	if diff := cmp.Diff(want, names); diff != "" {
		t.Error(diff)
	}
}

// Each way for a mutant to end, in one woven program.
func TestTheHarnessOutlivesItsMutants(t *testing.T) {
	if !*build {
		t.Skip("needs -turnstile.mutants")
	}
	root, _ := filepath.Abs("../..")
	text, err := os.ReadFile(filepath.Join(root, "dist/yoyo/rules.go"))
	if err != nil {
		t.Fatal(err)
	}
	rules := &source{"dist/yoyo/rules.go", string(text)}
	fates := map[string]string{
		"n.phase, leader = done, n.id":  `claim `,
		"for n.id >= 0 {}":              `hang `,
		"n.terminate(leader)":           `crash stack overflow`,
		"n.links = make([]link, 1<<30)": `crash .*out of memory`,
		"n.phase = (done)":              `SURVIVED`,
	}
	var mutants []*mutant
	for with := range fates {
		m, err := parsePatch(with+": a test\n- n.phase = done\n+ "+with, rules)
		if err != nil {
			t.Fatal(err)
		}
		mutants = append(mutants, m)
	}
	var table strings.Builder
	if sound, err := (options{shrink: true}).huntAll(t.Context(), &table, root, mutants); err != nil || sound {
		t.Fatalf("a survivor must be reported: sound %t, %v", sound, err)
	}
	for with, fate := range fates {
		if !regexp.MustCompile(`(?m)^(` + fate + `).*\| ` + regexp.QuoteMeta(with) + `$`).MatchString(table.String()) {
			t.Errorf("%s should end as %s:\n%s", with, fate, &table)
		}
	}
}
