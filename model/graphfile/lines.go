package graphfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"strconv"
)

const maxLine = 1 << 20

// eachLine calls visit with each line, good until the next call, and counts the lines in b.
func eachLine(r *bufio.Reader, b *builder, visit func(line []byte) error) error {
	s := bufio.NewScanner(r)
	s.Buffer(nil, maxLine)
	s.Split(scanLine)
	for s.Scan() {
		b.line++
		if err := visit(s.Bytes()); err != nil {
			return err
		}
	}
	if errors.Is(s.Err(), bufio.ErrTooLong) {
		b.line++
		return fmt.Errorf("the line is longer than the limit of %d bytes", maxLine)
	}
	return s.Err()
}

// scanLine is bufio.ScanLines, but a carriage return alone also ends a line.
func scanLine(data []byte, atEOF bool) (advance int, line []byte, err error) {
	for i, c := range data {
		if c == '\n' {
			break
		}
		if c == '\r' && i+1 < len(data) && data[i+1] != '\n' {
			return i + 1, data[:i], nil
		}
	}
	return bufio.ScanLines(data, atEOF)
}

// appendWords is bytes.Fields without the allocation. It stops at a # that stands alone or opens the line.
func appendWords(words [][]byte, line []byte) [][]byte {
	for i := 0; i < len(line); i++ {
		start := i
		for i < len(line) && line[i] > ' ' {
			i++
		}
		if i > start {
			if line[start] == '#' && (i == start+1 || len(words) == 0) {
				break
			}
			words = append(words, line[start:i])
		}
	}
	return words
}

func isComment(line []byte) bool {
	line = bytes.TrimLeft(line, " \t")
	return len(line) > 0 && (line[0] == '#' || line[0] == '%' || bytes.HasPrefix(line, []byte("//")))
}

// counts is what a file declares about its size. Nothing is reserved on its word.
type counts struct {
	nodes, edges int
	line         int // 0 while nothing is declared
}

func parseCounts(nodes, edges []byte, line int) (counts, error) {
	var size [2]int64
	for i, word := range [][]byte{nodes, edges} {
		n, err := strconv.ParseInt(string(word), 10, 64)
		if errors.Is(err, strconv.ErrSyntax) || n < 0 {
			return counts{}, fmt.Errorf("%s is not a count", quote(string(word)))
		}
		size[i] = n
	}
	return counts{int(size[0]), int(size[1]), line}, checkSize(size[0], size[1])
}

// node reads a node number that must lie between first and the declared count.
func (c counts) node(word []byte, first int) (key, error) {
	n, err := strconv.Atoi(string(word))
	if err != nil || n < first || n > c.nodes {
		return 0, fmt.Errorf("%s is not one of the %d nodes declared on line %d", quote(string(word)), c.nodes, c.line)
	}
	return key(n), nil
}

// edge adds the edge "u v" or "u v weight" of a format that numbers its nodes from 1.
func (c counts) edge(b *builder, words [][]byte, field string) error {
	u, err := c.node(words[0], 1)
	if err != nil {
		return err
	}
	v, err := c.node(words[1], 1)
	if err != nil {
		return err
	}
	if len(words) == 2 {
		return b.edgeWith(u, v, nil)
	}
	return b.edgeWith(u, v, []attribute{{field, string(words[2])}})
}

// addNodes makes every declared node count, with or without an edge.
func (c counts) addNodes(b *builder, first int) {
	for n := range c.nodes {
		b.ids.integer(first + n)
	}
}

func (c counts) mismatch(found int) error {
	if found < c.edges {
		return fmt.Errorf("the file is truncated: it ends after %d of the %d records declared on line %d", found, c.edges, c.line)
	}
	return fmt.Errorf("the file has %d records, but line %d declares %d", found, c.line, c.edges)
}
