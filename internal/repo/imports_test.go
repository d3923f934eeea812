package repo

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const (
	module = "example.com/turnstile"
	root   = "../.."
)

// mayImport lists, for each top-level folder, the others that its packages may import. That seq,
// dist and invariants know nothing of each other is what makes their agreement evidence.
var mayImport = map[string][]string{
	"model":      {},
	"seq":        {"model"},
	"dist":       {"model"},
	"invariants": {"model"},
	"reduce":     {"model", "seq", "dist", "invariants"},
	"properties": {"model", "seq", "dist", "invariants", "reduce"},
	"examples":   {"model", "properties"},
	"internal":   {"model", "seq", "dist", "invariants", "reduce", "properties", "testdata"},
	"cmd":        {"internal"},
}

func TestImportRules(t *testing.T) {
	list := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...")
	list.Dir = root
	output, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	top := func(path string) string { return strings.Split(path, "/")[2] }
	for line := range strings.Lines(string(output)) {
		paths := strings.Fields(line)
		allowed, known := mayImport[top(paths[0])]
		if !known {
			t.Errorf("no rule for %s", paths[0])
		}
		for _, path := range paths[1:] {
			if strings.HasPrefix(path, module+"/") && top(path) != top(paths[0]) && !slices.Contains(allowed, top(path)) {
				t.Errorf("%s imports %s", paths[0], path)
			}
		}
	}
}
