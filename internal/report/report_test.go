package report

import (
	"context"
	"encoding/csv"
	"html"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/turnstile/invariants/ledger"
	"example.com/turnstile/properties"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func run(t *testing.T, plan Plan, shard Shard) *Results {
	t.Helper()
	r := NewResults("1.2.3", plan, shard)
	must(t, r.Run(t.Context(), 0, func(int64) {}))
	return r
}

// write returns the report, and its files by their paths in dir.
func write(t *testing.T, ctx context.Context, results *Results, dir string) (*Report, map[string]string) {
	t.Helper()
	r, files := &Report{Results: results, Largest: leastLargest}, map[string]string{}
	must(t, r.Open(dir))
	must(t, r.Write(ctx))
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			var content []byte
			content, err = os.ReadFile(filepath.Join(dir, path))
			files[path] = string(content)
		}
		return err
	}))
	return r, files
}

func saveShards(t *testing.T, plan Plan, count int64) (paths []string) {
	dir := t.TempDir()
	for i := range count {
		path, err := run(t, plan, Shard{i + 1, count}).SaveShard(dir)
		must(t, err)
		paths = append(paths, path)
	}
	return paths
}

func TestWholeReport(t *testing.T) {
	plan, dir := Plan{Protocols: properties.Names(), Seed: 7, Runs: 50}, t.TempDir()
	r, files := write(t, t.Context(), run(t, plan, Shard{}), dir)
	page := files[index]
	if len(r.Violations()) > 0 || len(r.Gaps()) > 0 {
		t.Fatal(r)
	}

	t.Run("says what was run", func(t *testing.T) {
		for _, want := range []string{"turnstile 1.2.3", "turnstile report --seed 7 --runs 50 --largest 100", "No violation in", "trivial controller</text>", "hands a static package"} {
			if !strings.Contains(page, want) {
				t.Errorf("the page lacks %q", want)
			}
		}
		rows, err := csv.NewReader(strings.NewReader(files["tables/claims.csv"])).ReadAll()
		must(t, err)
		executions := slices.Index(rows[0], "executions")
		for i, row := range ledger.Rows() {
			if got := rows[i+1][executions]; got != strconv.Itoa(50*len(row.Protocols)) || !strings.Contains(page, `id="`+row.ID+`"`) {
				t.Errorf("%s: %s executions, or not on the page", row.ID, got)
			}
		}
		if cases := casesOf(r.Campaigns...); cases.Reached() == 0 || cases.Reached() == len(cases) || !strings.Contains(page, `<summary class="alarm">`) {
			t.Errorf("so short a campaign reaches some hard cases and must own up to the rest; it reached %d", cases.Reached())
		}
	})

	t.Run("links lead to its own files", func(t *testing.T) {
		linked := map[string]bool{index: true}
		for _, m := range regexp.MustCompile(`(?:href|src)="([^"]*)"`).FindAllStringSubmatch(page, -1) {
			target := html.UnescapeString(m[1])
			id, inPage := strings.CutPrefix(target, "#")
			if linked[target] = true; files[target] == "" && target != "data:," && !(inPage && strings.Contains(page, `id="`+id+`"`)) {
				t.Errorf("nothing at %s", target)
			}
		}
		for path, content := range files {
			if !linked[path] || strings.HasSuffix(path, ".pdf") && !strings.HasPrefix(content, "%PDF") {
				t.Errorf("%s has no link, or is no PDF", path)
			}
		}
	})

	t.Run("shards give the same files", func(t *testing.T) {
		paths := saveShards(t, plan, 3)
		merged, err := Merge("1.2.3", []string{paths[2], paths[0], paths[1]})
		must(t, err)
		if _, got := write(t, t.Context(), merged, t.TempDir()); !cmp.Equal(files, got) {
			for path := range files {
				if got[path] != files[path] {
					t.Errorf("%s differs", path)
				}
			}
			t.Errorf("%d files, want %d", len(got), len(files))
		}
	})

	t.Run("an interrupted one says so and drops the old figures", func(t *testing.T) {
		ctx, stop := context.WithCancel(t.Context())
		results := NewResults("1.2.3", plan, Shard{})
		must(t, results.Run(ctx, 1, func(int64) { stop() }))
		stop()
		r, files := write(t, ctx, results, dir)
		if page := files[index]; len(r.Gaps()) != 2 || r.Executions() != 50 || !strings.Contains(page, "No verdict") || strings.Contains(page, "No violation in") {
			t.Error(r)
		}
		if files["figures/yo-yo-messages.pdf"] != "" || files["figures/closest.pdf"] == "" {
			t.Error("want the figure of the finished runs, and no other")
		}
	})
}

func TestShardsFindTheSameCounterexample(t *testing.T) {
	plan := Plan{Protocols: []string{"trivial"}, Seed: 1, Runs: 1000, Reading: "D9"}
	whole, err := run(t, plan, Shard{}).Investigate(t.Context(), t.TempDir())
	must(t, err)
	merged, err := Merge("1.2.3", saveShards(t, plan, 2))
	must(t, err)
	r, files := write(t, t.Context(), merged, t.TempDir())
	if len(whole) != 1 || files[relative(whole[0])] == "" || !strings.Contains(files[index], "A claim is violated") || len(r.caveats()) != 1 {
		t.Fatal(whole, r)
	}
	if !r.evidenceFor(ledger.Find("safe-manner")[0]).Violated || r.evidenceFor(ledger.Find("mm-time")[0]).Violated {
		t.Error("the violation should mark its own row, and not an election's")
	}
}

func TestMergeRefusals(t *testing.T) {
	plan := Plan{Protocols: []string{"yo-yo"}, Seed: 1, Runs: 10}
	good, halves := saveShards(t, plan, 3), saveShards(t, plan, 2)
	text, err := os.ReadFile(good[2])
	must(t, err)
	edited := func(old, new string) []string {
		path := filepath.Join(t.TempDir(), "edited.json")
		must(t, os.WriteFile(path, []byte(strings.Replace(string(text), old, new, 1)), 0o644))
		return []string{good[0], good[1], path}
	}
	for want, paths := range map[string][]string{
		"missing: 1/3, 3/3":                 good[1:2],
		"shard 1 of 3 is given twice":       {filepath.Dir(good[0]), good[0]},
		"one of 2 shards":                   {good[0], halves[1]},
		"--seed 2":                          edited(`"seed": 1`, `"seed": 2`),
		"--reorder":                         edited(`"seed": 1`, `"seed": 1, "reorder": true`),
		"by turnstile 1.2.4":                edited("1.2.3", "1.2.4"),
		"version is 2":                      edited(`"version": 1`, `"version": 2, "plan": []`),
		"no shard 4 of 3":                   edited(`"shard": 3`, `"shard": 4`),
		"its share is 3":                    edited(`"executions": 3`, `"executions": 2`),
		"not those of its plan":             edited(`"campaigns": [`, `"campaigns": [null,`),
		"not a shard's result: unexpected":  edited("]\n}", ""),
		"not a shard's result, which fuzz ": {"../../testdata/errata/D4.json"},
		"has no shard-*.json":               {t.TempDir()},
	} {
		if _, err := Merge("1.2.3", paths); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want an error with %q, got %v", want, err)
		}
	}
	if _, err := Merge("2.0.0", good); err == nil || !strings.Contains(err.Error(), "the version that ran them") {
		t.Errorf("another version merges them: %v", err)
	}
	if _, err := Merge("1.2.3", edited("{\n", "\ufeff{\r\n")); err != nil {
		t.Errorf("a byte order mark is refused: %v", err)
	}
}

func TestTextStaysText(t *testing.T) {
	table := &table{Columns: []column{{"a_b", "l"}, {"wide", ""}, {"x", "r"}}}
	table.add(`[1] 5% & $2^k <= \n {#~} "so" --seed`, "a,b", 1234567.89)
	const want = "{[}1] 5\\% \\& \\$2\\textasciicircum{}k \\textless{}= \\textbackslash{}n \\{\\#\\textasciitilde{}\\} ``so'' -{}-seed & 1234567.89 \\\\\n"
	if got := string(table.latex("origin")); !strings.Contains(got, want) || !strings.Contains(got, "{lr}\n\\hline\na\\_b & x \\\\\n") {
		t.Error(got)
	}
	if got := string(table.csv()); !strings.HasSuffix(got, `""so"" --seed","a,b",1234567.89`+"\n") {
		t.Error(got)
	}
	if got := typeset("<b>2^(k-1) psi, log^2 graphics"); got != "&lt;b&gt;2<sup>k-1</sup> ψ, log<sup>2</sup> graphics" {
		t.Error(got)
	}
}
