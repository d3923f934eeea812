package graphfile

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// study sets everything that the rows are read by.
func (l *edgeList) study(lines [][]byte) (err error) {
	rows := skipTitle(splitRows(lines, l.separator), l.separator)
	if rows, err = l.studyCounts(rows); err != nil {
		return err
	}
	l.ends, l.weight, l.start = [2]int{0, 1}, -1, l.size.line+1
	if len(rows) == 0 {
		if len(lines) > 0 {
			l.start = len(lines) + 1
		}
		return nil
	}
	top := rows[0]
	l.line, l.start = top.line, top.line
	if isMatrix(rows) || len(rows) > 1 && isMatrix(rows[1:]) {
		return errors.New("unknown format: this is an adjacency matrix; save it as an edge list or as Matrix Market")
	}
	if isHeader(rows) {
		l.header, l.columns = top.cells, top.cells
		l.start++
	} else {
		l.doubt = &top
		l.nameColumns(top.cells, lines[:top.line-1])
	}
	l.weight = l.pick(len(l.columns), func(i int) string { return l.columns[i] })
	if l.header != nil {
		guessed := false
		if l.ends, guessed, err = headerEnds(l.header, l.weight); err != nil {
			return err
		} else if guessed {
			l.file.GuessedEnds = []string{l.header[l.ends[0]], l.header[l.ends[1]]}
		}
		// R writes row names under no heading.
		if len(rows) > 1 && len(rows[1].cells) == len(l.header)+1 && rows[1].cells[0] == "1" && l.separator == ' ' && lines[top.line-1][0] == '"' {
			l.columns = append([]string{""}, l.columns...)
			l.ends = [2]int{l.ends[0] + 1, l.ends[1] + 1}
			l.weight = l.pick(len(l.columns), func(i int) string { return l.columns[i] })
		}
	}
	for i := range l.columns {
		if i != l.weight && i != l.ends[0] && i != l.ends[1] {
			l.others = append(l.others, i)
		}
	}
	return nil
}

// nameColumns names the columns of a table with no header. A comment just above it may name them,
// but the third is still the weight unless another is called that.
func (l *edgeList) nameColumns(first []string, above [][]byte) {
	if strings.HasPrefix(first[len(first)-1], "{") {
		return // each row names its own attributes
	}
	l.columns = make([]string, len(first))
	for i := 2; i < len(first); i++ {
		l.columns[i] = fmt.Sprint("column ", i+1)
	}
	if len(above) > 0 {
		cells, _ := newSplitter(l.separator).split(bytes.TrimLeft(above[len(above)-1], "#%/ \t"))
		if ends, found, _ := endColumns(texts(cells)); found && ends == l.ends && len(cells) == len(first) {
			for i := 2; i < len(first); i++ {
				if l.want != l.columns[i] {
					l.columns[i] = string(cells[i])
				}
			}
		}
	}
	if len(first) > 2 && !hasWeight(l.columns) {
		l.ownWeight(l.columns[2])
	}
}

// studyCounts takes the numbers of nodes and edges off the top: one to a line, as in algs4, or
// both on a line above rows that have weights.
func (l *edgeList) studyCounts(rows []row) (rest []row, err error) {
	lone := func(i int) bool { return i < len(rows) && len(rows[i].cells) == 1 && isInteger(rows[i].cells[0]) }
	switch {
	case lone(0) && lone(1):
		l.line = rows[0].line
		l.size, err = parseCounts([]byte(rows[0].cells[0]), []byte(rows[1].cells[0]), rows[1].line)
		return rows[2:], err
	case len(rows) > 1 && len(rows[0].cells) == 2 && len(rows[1].cells) == 3 && numbered(rows[:2]):
		l.line, l.first = rows[0].line, 1
		l.size, err = parseCounts([]byte(rows[0].cells[0]), []byte(rows[0].cells[1]), l.line)
		return rows[1:], err
	}
	return rows, nil
}

// isMatrix is true of a square table of numbers with zeros down its diagonal, row labels allowed.
func isMatrix(rows []row) bool {
	width := len(rows[0].cells)
	labels := 0
	if width == len(rows)+1 {
		labels = 1
	}
	if width-labels < 3 || width < 100 && width-labels != len(rows) {
		return false
	}
	for i, r := range rows {
		if len(r.cells) != width || i+labels >= width {
			return false
		}
		if x, err := strconv.ParseFloat(r.cells[i+labels], 64); err != nil || x != 0 {
			return false
		}
		if width < 5 && r.cells[labels] != rows[0].cells[i+labels] { // small enough to be edges, unless symmetric
			return false
		}
	}
	return true
}
