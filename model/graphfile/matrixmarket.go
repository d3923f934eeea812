package graphfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
)

const entryField = "entry value"

// matrix reads a square Matrix Market file: entry (i, j) joins nodes i and j.
type matrix struct {
	*builder
	size        counts
	dense       bool // the array layout: values alone, column by column, 0 for no edge
	symmetry    string
	width       int // words in an entry
	entries     int
	row, column int // of the next dense entry
}

func readMatrixMarket(r *bufio.Reader, b *builder) error {
	b.ownWeight(entryField)
	m := matrix{builder: b}
	var words [][]byte
	err := eachLine(r, b, func(line []byte) error {
		switch words = appendWords(words[:0], line); {
		case len(words) == 0:
			return nil
		case m.width == 0:
			return m.banner(texts(appendWords(nil, bytes.ToLower(line))))
		case isComment(line):
			return nil
		case m.size.line == 0:
			return m.dimensions(words)
		}
		return m.entry(words)
	})
	switch {
	case err != nil:
		return err
	case m.size.line == 0:
		return errors.New("the file is truncated: it ends before the matrix's size")
	case m.entries != m.size.edges:
		return m.size.mismatch(m.entries)
	}
	m.size.addNodes(b, 1)
	return nil
}

func (m *matrix) banner(words []string) error {
	m.symmetry = words[len(words)-1]
	switch {
	case slices.Contains(words, "complex"):
		return errors.New("complex entries cannot be weights")
	case slices.Contains(words, "array"):
		m.dense, m.width = true, 1
	case !slices.Contains(words, "coordinate"):
		return errors.New("the banner names neither the coordinate nor the array layout")
	case slices.Contains(words, "pattern"):
		m.width = 2
	default:
		m.width = 3
	}
	return nil
}

func (m *matrix) dimensions(words [][]byte) (err error) {
	if m.dense {
		words = append(words, []byte("0"))
	}
	if len(words) != 3 {
		return errors.New("expected the matrix's size: rows, columns and, unless it is an array, entries")
	}
	if m.size, err = parseCounts(words[0], words[2], m.line); err != nil {
		return err
	}
	if !bytes.Equal(words[0], words[1]) {
		return fmt.Errorf("the matrix has %d rows but %s columns; a graph's matrix is square", m.size.nodes, quote(string(words[1])))
	}
	if m.dense {
		n := m.size.nodes
		m.column = 1
		m.row = m.firstRow(1)
		m.size.edges = n * (2*n + 2 - m.row - m.firstRow(n)) / 2
	}
	return checkSize(0, int64(m.size.edges))
}

// firstRow is where a dense column starts: the symmetric kinds store the lower triangle.
func (m *matrix) firstRow(column int) int {
	switch m.symmetry {
	case "symmetric":
		return column
	case "skew-symmetric":
		return column + 1
	}
	return 1
}

func (m *matrix) entry(words [][]byte) error {
	if len(words) != m.width {
		return fmt.Errorf("an entry of this matrix has %d fields, but this line has %d", m.width, len(words))
	}
	if m.entries++; m.entries > m.size.edges {
		return fmt.Errorf("there are more than the %d entries declared on line %d", m.size.edges, m.size.line)
	}
	if m.dense {
		value := words[0]
		words = [][]byte{strconv.AppendInt(nil, int64(m.row), 10), strconv.AppendInt(nil, int64(m.column), 10), value}
		if m.row++; m.row > m.size.nodes {
			m.column++
			m.row = m.firstRow(m.column)
		}
		if w, err := parseWeight(string(value)); err != nil || w == 0 {
			return err
		}
	}
	if m.symmetry == "skew-symmetric" && len(words) == 3 { // the entry stands for x and -x, and the lighter stays
		words[2] = append([]byte("-"), bytes.TrimLeft(words[2], "+-")...)
	}
	return m.size.edge(m.builder, words, entryField)
}
