package graphfile

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	gonumdot "gonum.org/v1/gonum/graph/formats/dot"
	"gonum.org/v1/gonum/graph/path"
	"gonum.org/v1/gonum/graph/simple"

	"example.com/turnstile/model"
)

// forest returns the components of g and the weight of its minimum spanning forest, by gonum.
func forest(g *model.Graph) (components int, weight float64) {
	whole, tree := simple.NewWeightedUndirectedGraph(0, 0), simple.NewWeightedUndirectedGraph(0, 0)
	for _, e := range g.Edges {
		whole.SetWeightedEdge(simple.WeightedEdge{F: simple.Node(e.A), T: simple.Node(e.B), W: e.Weight})
	}
	weight = path.Kruskal(tree, whole)
	return g.Nodes - tree.Edges().Len(), weight
}

func TestPublicNetworks(t *testing.T) {
	const dir = "../../../shared/graphs"
	manifest, err := os.ReadFile(filepath.Join(dir, "MANIFEST.tsv"))
	if err != nil {
		t.Skip("no public networks in ../shared")
	}
	r := csv.NewReader(bytes.NewReader(manifest))
	r.Comma, r.LazyQuotes = '\t', true
	rows, err := r.ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range rows[1:] {
		cell := func(name string) string { return row[slices.Index(rows[0], name)] }
		f, err := Load(filepath.Join(dir, cell("file")), strings.TrimPrefix(cell("weight_attribute"), "none"))
		if err != nil {
			t.Error(err)
			continue
		}
		components, weight := forest(f.Graph)
		got := fmt.Sprintln(f.Graph.Nodes, len(f.Graph.Edges), components)
		want := fmt.Sprintln(cell("nodes"), cell("edges"), cell("components"))
		if w, err := strconv.ParseFloat(cell("msf_weight"), 64); err != nil || got != want || math.Abs(weight-w) > 1e-6 {
			t.Errorf("%s: got %sand weight %v, want %sand weight %v", cell("file"), got, weight, want, w)
		}
	}
}

func TestExampleGraphs(t *testing.T) {
	for file, want := range map[string]string{
		"towns.csv":   "12 19 1 105",
		"ring.dot":    "8 8 1 28",
		"islands.gml": "7 6 3 13",
	} {
		f, err := Load(filepath.Join("../../testdata/graphs", file), "")
		if err != nil {
			t.Fatal(err)
		}
		components, weight := forest(f.Graph)
		if got := fmt.Sprint(f.Graph.Nodes, len(f.Graph.Edges), components, weight); got != want {
			t.Errorf("%s: got %s, want %s", file, got, want)
		}
	}
}

func TestCountsWhatItDrops(t *testing.T) {
	got, err := read(strings.NewReader("graph { 1--2 [weight=5]; 2--1 [weight=-3]; 1--2; 3--3 [weight=0] }"), "")
	want := &File{
		Graph:  &model.Graph{Nodes: 3, First: 1, Edges: []model.Edge{{A: 0, B: 1, Weight: -3}}},
		Format: "DOT", Weight: "weight", Loops: 1, Parallels: 2, Unweighted: 1,
	}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

// Random lists in shuffled order must equal a graph built with a plain map.
func TestLineOrderDoesNotMatter(t *testing.T) {
	for seed := range uint64(200) {
		rng := rand.New(rand.NewPCG(seed, 0))
		id := func(n int) string {
			return []string{fmt.Sprint(n), fmt.Sprint(n*1_001 + n/15*1e12), fmt.Sprintf("v%03d", n)}[seed%3]
		}
		var lines []string
		lightest, seen := map[[2]int]int{}, map[int]bool{}
		for range 1 + rng.IntN(60) {
			u, v, w := rng.IntN(20), rng.IntN(20), rng.IntN(9)
			lines = append(lines, fmt.Sprintln(id(u), id(v), w))
			seen[u], seen[v] = true, true
			pair := [2]int{min(u, v), max(u, v)}
			if old, ok := lightest[pair]; !ok || w < old {
				lightest[pair] = w
			}
		}
		var names, edges []string
		for u := range 20 {
			if seen[u] {
				names = append(names, id(u))
			}
			for v := u + 1; v < 20; v++ {
				if w, ok := lightest[[2]int{u, v}]; ok {
					edges = append(edges, fmt.Sprintf("%s-%s:%d", id(u), id(v), w))
				}
			}
		}
		want := strings.Join(names, ",") + " | " + strings.Join(edges, " ") + " | column 3"
		for range 2 {
			rng.Shuffle(len(lines), func(i, j int) { lines[i], lines[j] = lines[j], lines[i] })
			f, err := read(strings.NewReader(strings.Join(lines, "")), "")
			if err != nil || describe(f) != want {
				t.Fatalf("seed %d: %v\n%s", seed, err, lines)
			}
		}
	}
}

func TestHeaderReservesNothing(t *testing.T) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := read(strings.NewReader("p sp 20000000 100000000\na 1 2 3\n"), "")
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; err == nil || used > 4<<20 {
		t.Errorf("allocated %d bytes, with error %v", used, err)
	}
}

func TestWriteDOT(t *testing.T) {
	g := &model.Graph{
		Nodes: 5, Names: []string{`"]; x -- y [`, `&lt;b>`, `\N`, `end\`, "node"},
		Edges: []model.Edge{{A: 0, B: 1, Weight: -1e-7}, {A: 1, B: 3, Weight: 2}, {A: 3, B: 4, Weight: 0.1}},
	}
	var out bytes.Buffer
	if err := WriteDOT(&out, g, g.Edges, []model.NodeID{4}); err != nil {
		t.Fatal(err)
	}
	text := out.String()
	if parsed, err := gonumdot.ParseString(text); err != nil || len(parsed.Graphs[0].Stmts) != g.Nodes+len(g.Edges) {
		t.Fatalf("gonum did not find one statement for each node and edge: %v\n%s", err, text)
	}
	if strings.Count(text, "peripheries") != 1 || !strings.Contains(text, `"node" [peripheries=2`) || !strings.Contains(text, `"&amp;lt;b>"`) {
		t.Errorf("the leader's mark or the escaped label is wrong:\n%s", text)
	}
	back, err := read(&out, "")
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(g, back.Graph); diff != "" {
		t.Error(diff)
	}
}

// fuzzReader checks that one reader gives an error or a valid graph, whatever the bytes.
func fuzzReader(f *testing.F, name string, reader func(*bufio.Reader, *builder) error) {
	add := func(text string) {
		if format, _ := detect([]byte(text)); format.name == name && len(text) < 1000 {
			f.Add(text)
		}
	}
	f.Add("\u0085") // a blank to Unicode, but a word to the readers
	for _, c := range fixtures {
		add(c.text)
	}
	for _, c := range refusals {
		add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		b := newBuilder("")
		if reader(bufio.NewReaderSize(strings.NewReader(text), headSize), b) != nil {
			return
		}
		if file, err := b.finish(name); err == nil {
			if err := file.Graph.Validate(); err != nil {
				t.Fatal(err)
			}
			if len(tally(file.Graph.Names)) != len(file.Graph.Names) {
				t.Fatalf("two nodes share a name: %q", file.Graph.Names)
			}
		}
	})
}

func FuzzEdgeList(f *testing.F)     { fuzzReader(f, "edge list", readEdgeList) }
func FuzzDIMACS(f *testing.F)       { fuzzReader(f, "DIMACS", readDIMACS) }
func FuzzMatrixMarket(f *testing.F) { fuzzReader(f, "Matrix Market", readMatrixMarket) }
func FuzzGML(f *testing.F)          { fuzzReader(f, "GML", readGML) }
func FuzzGraphML(f *testing.F)      { fuzzReader(f, "GraphML", readGraphML) }
func FuzzDOT(f *testing.F)          { fuzzReader(f, "DOT", readDOT) }
func FuzzNodeLink(f *testing.F)     { fuzzReader(f, "node-link JSON", readNodeLink) }

func BenchmarkEdgeList(b *testing.B) {
	rng := rand.New(rand.NewPCG(1, 0))
	var text []byte
	for range 4_000_000 {
		text = fmt.Appendln(text, rng.IntN(1e6), rng.IntN(1e6), rng.IntN(1e6))
	}
	b.SetBytes(int64(len(text)))
	b.ReportAllocs()
	for b.Loop() {
		if _, err := read(bytes.NewReader(text), ""); err != nil {
			b.Fatal(err)
		}
	}
}
