package graphfile

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"regexp"
	"slices"
	"strings"
)

// splitter cuts the lines of a table into cells.
type splitter struct {
	separator byte // a space stands for any run of blanks
	cells     [][]byte
	quoted    bytes.Buffer // a record with quotes, which may run over several lines
	csv       *csv.Reader  // reads quoted
}

func newSplitter(separator byte) *splitter {
	s := &splitter{separator: separator}
	s.csv = csv.NewReader(&s.quoted)
	s.csv.Comma, s.csv.FieldsPerRecord, s.csv.TrimLeadingSpace = rune(separator), -1, separator != '\t'
	s.csv.LazyQuotes, s.csv.ReuseRecord = true, true
	return s
}

var errOpenQuote = errors.New("a quote is not closed")

// split returns a line's cells, trimmed, less the empty ones at the end. They are good until the
// next call. There are none for a comment, a blank line, or a line that ends inside quotes.
func (s *splitter) split(line []byte) ([][]byte, error) {
	s.cells = s.cells[:0]
	var attributes []byte
	if i := bytes.IndexByte(line, '{'); i > 0 && s.quoted.Len() == 0 && line[len(line)-1] == '}' && s.separates(line[i-1]) {
		line, attributes = line[:i-1], line[i:]
	}
	switch {
	case s.quoted.Len() == 0 && s.isComment(line):
		return nil, nil
	case s.quoted.Len() > 0 || s.opensQuote(line):
		if err := s.splitQuoted(line); err != nil {
			return nil, err
		}
	case s.separator == ' ':
		s.cells = appendWords(s.cells, line)
	default:
		for cell := range bytes.SplitSeq(line, []byte{s.separator}) {
			s.cells = append(s.cells, bytes.TrimSpace(cell))
		}
	}
	for len(s.cells) > 0 && len(s.cells[len(s.cells)-1]) == 0 {
		s.cells = s.cells[:len(s.cells)-1]
	}
	if attributes != nil {
		s.cells = append(s.cells, attributes)
	}
	return s.cells, nil
}

func (s *splitter) separates(c byte) bool { return c == s.separator || s.separator == ' ' && c == '\t' }

// hashtag matches a CSV row that starts with a name such as #go, which is no comment.
var hashtag = regexp.MustCompile(`^#[\pL\d_]+[,;][^\s]`)

func (s *splitter) isComment(line []byte) bool {
	return isComment(line) && !(s.separator != ' ' && hashtag.Match(line))
}

// opensQuote is true if a cell starts with a quote. One inside a cell, as in 12", is plain text.
func (s *splitter) opensQuote(line []byte) bool {
	for i := bytes.IndexByte(line, '"'); 0 <= i && i < len(line); i++ {
		if line[i] == '"' && (i == 0 || line[i-1] == ' ' || s.separates(line[i-1])) {
			return true
		}
	}
	return false
}

func (s *splitter) splitQuoted(line []byte) error {
	if s.separator == ' ' {
		line = bytes.ReplaceAll(line, []byte("\t"), []byte(" "))
	}
	wasOpen := s.quoted.Len() > 0
	s.quoted.Write(bytes.TrimRight(line, " "))
	s.quoted.WriteByte('\n')
	if odd := bytes.Count(line, []byte(`"`))%2 == 1; odd != wasOpen {
		if s.quoted.Len() > maxLine {
			return errOpenQuote
		}
		return nil
	}
	end := s.csv.InputOffset() + int64(s.quoted.Len())
	record, err := s.csv.Read()
	if err != nil || s.csv.InputOffset() != end {
		return errors.New("a quote is out of place")
	}
	for _, cell := range record {
		s.cells = append(s.cells, []byte(strings.TrimSpace(cell)))
	}
	return nil
}

// row is a record near the top of a table.
type row struct {
	line  int
	cells []string
}

// sample returns the whole lines at the top of r without consuming them.
func sample(r *bufio.Reader) (lines [][]byte) {
	head, err := r.Peek(headSize)
	for len(head) > 0 {
		n, line, _ := scanLine(head, err != nil)
		if n == 0 {
			break
		}
		lines, head = append(lines, line), head[n:]
	}
	return lines
}

func splitRows(lines [][]byte, separator byte) (rows []row) {
	s := newSplitter(separator)
	for i, line := range lines {
		cells, err := s.split(line)
		if err != nil {
			break // reported when the reader gets there
		}
		if len(cells) > 0 {
			rows = append(rows, row{i + 1, texts(cells)})
		}
	}
	return rows
}

func texts(cells [][]byte) []string {
	all := make([]string, len(cells))
	for i, cell := range cells {
		all[i] = string(cell)
	}
	return all
}

var (
	quotedText = regexp.MustCompile(`"[^"]*"`)
	// blankSeparated matches a line whose commas come after two nodes: in 1,5 or in an attribute list.
	blankSeparated = regexp.MustCompile(`^\s*[^\s,;|]+\s+[^\s,;|]+\s+(?:[-+]?[\d.]+,\d+(?:\s|$)|[{#]|\S+\s+# )`)
	// looseTabs matches numbers set apart by tabs and spaces both, or aligned with several tabs.
	looseTabs = regexp.MustCompile(`^(?:[\d\t]*\d +[-\d. \t]*\d[-\d. \t]*$|\t|[^\t]+\t\t+[^\t])`)
)

// chooseSeparator picks the first of tab, semicolon, comma and bar that at least half the lines
// use; failing that, blanks.
func chooseSeparator(lines [][]byte) byte {
	lines = slices.DeleteFunc(slices.Clone(lines), func(line []byte) bool {
		return isComment(line) && !hashtag.Match(line) || len(bytes.TrimSpace(line)) == 0
	})
	lines = lines[:min(len(lines), 200)]
	for _, separator := range []byte("\t;,|") {
		uses := 0
		for _, line := range lines {
			line = quotedText.ReplaceAll(line, []byte("x"))
			if bytes.IndexByte(bytes.TrimSpace(line), separator) >= 0 && (separator == '\t' || !blankSeparated.Match(line)) {
				uses++
			}
		}
		if uses == 0 || 2*uses < len(lines) {
			continue
		}
		if separator == '\t' && (slices.ContainsFunc(lines[1:], looseTabs.Match) || evenOnlyByBlanks(lines)) {
			break
		}
		return separator
	}
	return ' '
}

// evenOnlyByBlanks is true if the lines all have as many words, but not as many tabs.
func evenOnlyByBlanks(lines [][]byte) bool {
	differ := func(count func([]byte) int) bool {
		return slices.ContainsFunc(lines, func(line []byte) bool { return count(line) != count(lines[0]) })
	}
	return differ(func(line []byte) int { return bytes.Count(line, []byte("\t")) }) &&
		!differ(func(line []byte) int { return len(bytes.Fields(line)) })
}
