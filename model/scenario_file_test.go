package model

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
)

const everyOp = `{"M": 9, "W": 3, "U": 9, "psi": 2, "phi": 1, "controller": "basic", "parents": [1, -1, 0], "edges": [[1, 2]],
"requests": [{"op": "event", "at": 2}, {"op": "add-leaf", "at": 2, "node": 4}, {"op": "add-internal", "at": 2, "child": 4, "node": 3},
{"op": "remove", "at": 0}, {"op": "add-edge", "at": 4, "to": 1}, {"op": "remove-edge", "at": 1, "to": 2}, {"op": "event", "at": 7}]}`

func load(t *testing.T, text string) (*Scenario, error) {
	path := filepath.Join(t.TempDir(), "s.json")
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return LoadScenario(path)
}

func TestScenarioAsPeopleSaveIt(t *testing.T) {
	want := &Scenario{M: 9, W: 3, U: 9, Psi: 2, Phi: 1, Controller: Basic, Parents: []NodeID{1, None, 0}, Edges: [][2]NodeID{{1, 2}},
		Requests: []Request{{At: 2}, {Op: AddLeaf, At: 2, Node: 4}, {Op: AddInternal, At: 2, Child: 4, Node: 3},
			{Op: Remove}, {Op: AddEdge, At: 4, To: 1}, {Op: RemoveEdge, At: 1, To: 2}, {At: 7}}}
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(everyOp)
	saved, _ := encodeReadably(want)
	for name, text := range map[string]string{
		"clean": everyOp, "CRLF": strings.ReplaceAll(everyOp, "\n", "\r\n") + "\r\n", "BOM": "\ufeff" + everyOp, "UTF-16": utf16,
		"upper case": strings.ToUpper(everyOp), "floats": strings.Replace(everyOp, `"M": 9, "W": 3`, `"M": 9.0, "W": 0.3e1`, 1),
		"as we save it": string(saved),
	} {
		got, err := load(t, text)
		if diff := cmp.Diff(want, got, cmp.AllowUnexported(Scenario{})); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}

func TestSparseIDsAreKept(t *testing.T) {
	s, err := load(t, `{"M": 1, "W": 1, "parents": [-1], "requests": [{"op": "add-leaf", "at": 0, "node": 9000000000000}, {"op": "remove", "at": 9000000000000},
		{"op": "add-edge", "at": 0, "to": -7}]}`)
	if err != nil {
		t.Fatal(err)
	}
	text, _ := s.MarshalJSON()
	if s.Span() != 3 || s.ID(s.Requests[2].To) != -7 || s.Name(1) != "request 1 (remove 9000000000000)" || strings.Count(string(text), "9000000000000") != 2 {
		t.Errorf("span %d, %s, saved as %s", s.Span(), s.Name(1), text)
	}
}

func TestBadScenarios(t *testing.T) {
	with := func(fields string) string { return `{"M": 5, "W": 1, ` + fields + `}` }
	requests := func(list string) string { return with(`"U": 3, "parents": [-1, 0], "requests": [` + list + `]`) }
	for text, want := range map[string]string{
		``:                            "empty",
		`[1]`:                         "expected a JSON object",
		"{\n\"M\": 1,\n}":             "line 3",
		"{\n\"M\": 1":                 "line 2: the file ends too soon",
		with(`"parents": [-1]`) + "x": "after the end",
		strings.Repeat("[", 100_000):  "not JSON",
		`{"protocol": "basic"}`:       "is a saved run",
		`{"W": 1}`:                    "M is missing",
		`{"M": 1}`:                    "W is missing",
		`{"M": 1.5}`:                  "field M cannot hold 1.5",
		`{"M": "5"}`:                  "field M",
		`{"M": 1e999999999}`:          "field M",
		`{"M": 9223372036854775808}`:  "field M",
		`{"M": 4611686018427387905, "W": 0, "parents": [-1]}`:                        "M is 4611686018427387905",
		`{"M": 1, "W": -1, "parents": [-1]}`:                                         "W is -1",
		with(`"version": 2`):                                                         "version is 2",
		with(`"colour": 1`):                                                          `unknown field "colour"`,
		with(`"psi": 3, "parents": [-1]`):                                            "psi is 3",
		with(`"phi": 0, "parents": [-1]`):                                            "phi is 0",
		with(`"controller": "x", "parents": [-1]`):                                   "controller is",
		with(`"controller": "basic", "parents": [-1]`):                               "needs the field U",
		with(`"U": 1, "parents": [-1, 0]`):                                           "U is 1",
		with(`"parents": []`):                                                        "no root",
		with(`"parents": [-1, -1]`):                                                  "parents[1] is a second root",
		with(`"parents": [-1, null]`):                                                "field parents",
		with(`"parents": [-1, 2]`):                                                   "parents[1] is 2",
		with(`"parents": [-1, 4294967296]`):                                          "parents[1] is 4294967296",
		with(`"parents": [-1, 2, 1]`):                                                "cycle",
		with(`"parents": [-1, 0], "edges": [[0]]`):                                   "edges[0]",
		with(`"parents": [-1, 0], "edges": [[0, 5]]`):                                "edges[0]",
		with(`"parents": [-1, 0], "edges": [[0, 1]]`):                                "not a non-tree edge",
		requests(`null`):                                                             "request 0",
		requests(`{"op": "jump", "at": 0}`):                                          `request 0: op is "jump"`,
		requests(`{"op": "event"}`):                                                  `needs the field "at"`,
		requests(`{"op": "event", "at": -2}`):                                        "at is -2",
		requests(`{"op": "event", "at": 0, "node": 2}`):                              `no field "node"`,
		requests(`{"op": "event", "at": 0, "why": 2}`):                               `request 0: unknown field "why"`,
		requests(`{"op": "remove", "at": 0}`):                                        "root cannot be removed",
		requests(`{"op": "add-leaf", "at": 0, "node": 1}`):                           "in use",
		requests(`{"op": "add-leaf", "at": 2, "node": 2}`):                           "before it is created",
		requests(`{"op": "event", "at": 2}, {"op": "add-leaf", "at": 0, "node": 2}`): "request 0 names node 2 before",
		requests(`{"op": "add-leaf", "at": 0, "node": 2}, {"op": "add-leaf", "at": 0, "node": 2}`): "request 1 (add leaf 2 under 0): node id 2 is in use",
		requests(`{"op": "add-leaf", "at": 0, "node": 2}, {"op": "add-leaf", "at": 0, "node": 3}`): "makes 4 nodes, but U is 3",
	} {
		if _, err := load(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.100s\n got %v\nwant %s", text, err, want)
		}
	}
}

func TestPaperConstants(t *testing.T) {
	for _, c := range []struct {
		u, w int64
		want Constants
	}{
		{62, 62, Constants{1, 24}}, {63, 63, Constants{1, 28}}, {62, 61, Constants{1, 48}}, {10, 65, Constants{3, 16}},
		{10, 0, Constants{1, 160}}, {1, MaxPermits, Constants{MaxPermits / 2, 8}}, {MaxPermits, 1, Constants{1, farthest}},
	} {
		if got := PaperConstants(c.u, c.w); got != c.want {
			t.Errorf("U = %d, W = %d: got %v, want %v", c.u, c.w, got, c.want)
		}
	}
	if Product(MaxPermits, 2) != math.MaxInt64 || Product(MaxPermits, 8, 0) != 0 || Sum(MaxPermits, MaxPermits, 1) != math.MaxInt64 {
		t.Error("Product or Sum wraps")
	}
}

func FuzzScenario(f *testing.F) {
	f.Add([]byte(everyOp))
	f.Fuzz(func(t *testing.T, text []byte) {
		var s, again Scenario
		if s.UnmarshalJSON(text) != nil {
			return
		}
		saved, err := encodeReadably(&s)
		if err == nil {
			err = again.UnmarshalJSON(saved)
		}
		if diff := cmp.Diff(s, again, cmp.AllowUnexported(s)); err != nil || diff != "" {
			t.Errorf("saved and read again: %v\n%s", err, diff)
		}
	})
}
