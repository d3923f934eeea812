package graphfile

import (
	"bufio"
	"errors"
	"fmt"
	"strings"
)

// readDIMACS reads "p kind nodes edges", then "a u v length" or "e u v [weight]" lines. It also
// takes the bare "u v" lines of the PACE challenges.
func readDIMACS(r *bufio.Reader, b *builder) error {
	const field = "arc length"
	b.ownWeight(field)
	var size counts
	var words [][]byte
	arcs := false
	err := eachLine(r, b, func(line []byte) (err error) {
		if words = appendWords(words[:0], line); len(words) == 0 || isComment(line) {
			return nil
		}
		kind, ends := strings.ToLower(string(words[0][:1])), words[1:]
		if isInteger(kind) {
			kind, ends = "e", words
		}
		switch {
		case kind == "c":
		case kind == "p" && size.line == 0 && len(words) >= 4:
			size, err = parseCounts(words[2], words[3], b.line)
		case size.line == 0:
			err = errors.New(`expected a line "p kind nodes edges" before this one`)
		case kind == "a" && len(ends) == 3, kind == "e" && (len(ends) == 2 || len(ends) == 3):
			arcs = arcs || kind == "a"
			err = size.edge(b, ends, field)
		case kind == "a" && len(ends) == 5: // minimum-cost flow: lower bound, capacity, cost
			ends[2] = ends[4]
			err = size.edge(b, ends[:3], field)
		case !strings.Contains("nvdx", kind): // these describe nodes, or how the graph was made
			err = fmt.Errorf(`expected "a u v length" or "e u v", found %s`, quote(string(line)))
		}
		return err
	})
	if err != nil {
		return err
	}
	// Some colouring instances count both directions of an edge but list one.
	if b.records < size.edges && (arcs || 2*b.records != size.edges) {
		return size.mismatch(b.records)
	}
	size.addNodes(b, 1)
	return nil
}
