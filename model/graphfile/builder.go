package graphfile

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/bits"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"example.com/turnstile/model"
)

// builder gathers the records that a reader finds, and makes a simple graph of them.
type builder struct {
	file    File
	line    int // the line being read, which an error is reported at
	ids     ids
	chunks  [][]record // not one slice, which would be copied as it grows
	records int
	asked   bool            // whether the user named the weight
	want    string          // the weight attribute to look for
	passed  map[string]bool // the other attributes that held a number
}

// record is an edge as the file gives it.
type record struct {
	a, b   key
	weight float64
}

type attribute struct{ name, value string }

const chunkSize = 1 << 12

func newBuilder(weight string) *builder {
	return &builder{asked: weight != "", want: cmp.Or(weight, "weight"), passed: map[string]bool{}}
}

// ownWeight names the format's own weight field, which stands unless the user named another.
func (b *builder) ownWeight(name string) {
	if !b.asked {
		b.want = name
	}
}

// pick finds the weight among n attributes, or returns -1. Letter case only breaks ties.
func (b *builder) pick(n int, name func(int) string) int {
	found := -1
	for i := range n {
		if name(i) == b.want || strings.EqualFold(name(i), b.want) && (found < 0 || name(found) != b.want) {
			found = i
		}
	}
	if found >= 0 && b.file.Weight == "" {
		b.file.Weight = strings.Clone(name(found))
	}
	return found
}

// passOver notes an attribute that is not the weight, and reports whether more of its values would
// tell nothing new. An edge's id or key measures nothing.
func (b *builder) passOver(name, value string) (settled bool) {
	if b.passed[name] || name == "" || strings.EqualFold(name, "id") || name == "key" {
		return true
	}
	if isNumber(value) {
		b.passed[strings.Clone(name)] = true
	}
	return b.passed[name]
}

// edgeWith adds an edge whose weight is among its attributes.
func (b *builder) edgeWith(u, v key, attrs []attribute) error {
	at := b.pick(len(attrs), func(i int) string { return attrs[i].name })
	for i, a := range attrs {
		if i != at {
			b.passOver(a.name, a.value)
		}
	}
	if at < 0 {
		b.file.Unweighted++
		return b.edge(u, v, 1)
	}
	w, err := parseWeight(attrs[at].value)
	if err != nil {
		return err
	}
	return b.edge(u, v, w)
}

func (b *builder) edge(u, v key, weight float64) error {
	if err := cmp.Or(b.ids.err, checkSize(int64(b.ids.count), int64(b.records)+1)); err != nil {
		return err
	}
	if b.records%chunkSize == 0 {
		b.chunks = append(b.chunks, make([]record, 0, chunkSize))
	}
	b.records++
	last := &b.chunks[len(b.chunks)-1]
	*last = append(*last, record{u, v, weight})
	return nil
}

func checkSize(nodes, edges int64) error {
	if nodes > model.MaxNodes {
		return fmt.Errorf("%d nodes are too many: the limit is %d", nodes, model.MaxNodes)
	}
	if edges > model.MaxEdges {
		return fmt.Errorf("%d edges are too many: the limit is %d", edges, model.MaxEdges)
	}
	return nil
}

// isNumber is true of NaN and of overflows too: they are bad weights, not names.
func isNumber(s string) bool {
	if s == "" || !strings.Contains("0123456789+-. nNiI", s[:1]) {
		return false
	}
	_, err := strconv.ParseFloat(strings.TrimSpace(s), 64)
	return !errors.Is(err, strconv.ErrSyntax)
}

func parseWeight(s string) (float64, error) {
	w, err := strconv.ParseFloat(strings.TrimSpace(s), 64)
	switch {
	case s == "":
		return 0, errors.New("the weight is empty")
	case errors.Is(err, strconv.ErrSyntax) || strings.Contains(s, "_"):
		return 0, fmt.Errorf("the weight %s is not a number", quote(s))
	case math.IsNaN(w) || math.IsInf(w, 0):
		return 0, fmt.Errorf("the weight %s is not a finite number", quote(s))
	case w == 0:
		return 0, nil // never -0, so that equal weights have equal bits
	}
	return w, nil
}

// quote shows the start of a piece of the file in a message.
func quote(s string) string {
	if len(s) > 40 {
		return strconv.Quote(strings.ToValidUTF8(s[:40], "")) + "..."
	}
	return strconv.Quote(s)
}

func (b *builder) finish(format string) (*File, error) {
	f := b.file
	f.Format = format
	f.PassedOver = slices.Sorted(maps.Keys(b.passed))
	if b.ids.count == 0 {
		return nil, fmt.Errorf("the file has no nodes (read as %s)", format)
	}
	if f.Weight == "" {
		f.Unweighted = 0
		if b.asked {
			return nil, fmt.Errorf("no edge has an attribute %q to weigh by; numeric edge attributes: %s",
				b.want, cmp.Or(strings.Join(f.PassedOver, ", "), "none"))
		}
	}
	number, name := b.ids.order()
	edges := b.sortedEdges(number)
	f.Loops = b.records - len(edges)
	b.chunks = nil
	if b.records > 1<<20 {
		runtime.GC() // the records are half the heap: let the names and the caller reuse it
	}
	f.Graph = &model.Graph{Nodes: b.ids.count}
	f.Graph.Edges = slices.CompactFunc(edges, func(x, y model.Edge) bool { return x.A == y.A && x.B == y.B })
	f.Parallels = len(edges) - len(f.Graph.Edges)
	name(f.Graph)
	return &f, nil
}

// sortedEdges returns the records but for loops, by endpoints and then weight. It deals them into
// buckets by lower endpoint, with no more buckets than records, and sorts each.
func (b *builder) sortedEdges(number func(key) model.NodeID) []model.Edge {
	shift := bits.Len(uint(b.ids.count / (b.records + 1)))
	next := make([]int32, b.ids.count>>shift+2)
	for _, chunk := range b.chunks {
		for i, r := range chunk {
			u, v := key(number(r.a)), key(number(r.b))
			chunk[i].a, chunk[i].b = min(u, v), max(u, v)
			if u != v {
				next[min(u, v)>>shift+1]++
			}
		}
	}
	for i := 1; i < len(next); i++ {
		next[i] += next[i-1]
	}
	edges := make([]model.Edge, next[len(next)-1])
	for _, chunk := range b.chunks {
		for _, r := range chunk {
			if r.a != r.b {
				edges[next[r.a>>shift]] = model.Edge{A: model.NodeID(r.a), B: model.NodeID(r.b), Weight: r.weight}
				next[r.a>>shift]++
			}
		}
	}
	start := int32(0)
	for _, end := range next {
		slices.SortFunc(edges[start:end], func(x, y model.Edge) int {
			if x.A != y.A || x.B != y.B {
				return int(cmp.Or(x.A-y.A, x.B-y.B))
			}
			return cmp.Compare(x.Weight, y.Weight)
		})
		start = end
	}
	return edges
}
