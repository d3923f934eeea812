package graphfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// edgeList reads a table with an edge on each row. Its top is studied first, to find the
// separator, the header and any declared counts; then it is read in one pass.
type edgeList struct {
	*builder
	*splitter
	start   int      // the line of the first edge
	header  []string // nil if the file has none
	columns []string // the header, or "column 1" and so on
	ends    [2]int
	weight  int   // a column, or -1
	others  []int // the columns not yet seen to hold a number
	size    counts
	first   int     // where the declared nodes start, unless the edges show otherwise
	doubt   *row    // the first edge of a table with no header
	marks   [2]bool // whether a weight has had a decimal point, and a decimal comma
}

func readEdgeList(r *bufio.Reader, b *builder) error {
	lines := sample(r)
	l := edgeList{builder: b, splitter: newSplitter(chooseSeparator(lines))}
	if err := l.study(lines); err != nil {
		return err
	}
	b.line = 0
	promised := counts{}
	opened := 0
	err := eachLine(r, b, func(line []byte) (err error) {
		if l.quoted.Len() == 0 {
			opened = b.line
		}
		if b.line < l.start {
			if m := snapCounts.FindSubmatch(line); m != nil {
				promised, err = parseCounts(m[1], m[2], b.line)
			}
		}
		cells, splitErr := l.split(line)
		if err != nil || splitErr != nil || len(cells) == 0 || b.line < l.start {
			return errors.Join(err, splitErr)
		}
		return l.row(cells)
	})
	switch {
	case errors.Is(err, errOpenQuote) || err == nil && l.quoted.Len() > 0:
		b.line = opened
		return errOpenQuote
	case err != nil:
		return err
	case b.records < promised.edges && 2*b.records != promised.edges:
		return fmt.Errorf("%w; delete that comment if the file was cut on purpose", promised.mismatch(b.records))
	case l.size.line > 0:
		return l.addDeclared()
	}
	return l.settleDoubt()
}

var snapCounts = regexp.MustCompile(`^#\s*Nodes:\s*(\d+),?\s+Edges:\s*(\d+)`)

func (l *edgeList) row(cells [][]byte) error {
	if l.header != nil && slices.EqualFunc(cells, l.header, func(c []byte, name string) bool { return string(c) == name }) {
		return nil // files joined end to end
	}
	switch last := max(l.ends[0], l.ends[1]); {
	case l.header == nil && l.doubt == nil:
		return fmt.Errorf("the first edge must come within the first %d bytes", headSize)
	case len(cells) <= last || l.header == nil && bytes.HasPrefix(cells[last], []byte("{")):
		return fmt.Errorf("an edge needs two nodes, but this line has only %s: the file is truncated or of an unknown format",
			quote(string(bytes.Join(cells, []byte{l.separator}))))
	case l.columns != nil && len(cells) != len(l.columns) && (l.header == nil || l.separator == ' ' || len(cells) > len(l.columns)):
		return fmt.Errorf("this line has %d fields, but the table has %d columns", len(cells), len(l.columns))
	}
	u, err := l.end(cells[l.ends[0]])
	if err != nil {
		return err
	}
	v, err := l.end(cells[l.ends[1]])
	if err != nil {
		return err
	}
	if l.columns == nil {
		return l.rowWithAttributes(u, v, cells[2:])
	}
	l.others = slices.DeleteFunc(l.others, func(i int) bool {
		return i < len(cells) && l.passOver(l.columns[i], strings.Replace(string(cells[i]), ",", ".", 1))
	})
	w := 1.0
	if l.weight >= len(cells) {
		return fmt.Errorf("the weight is missing: column %q is empty", l.columns[l.weight])
	} else if l.weight >= 0 {
		if w, err = l.decimal(cells[l.weight]); err != nil && l.doubt != nil && l.records == 0 && !isNumber(string(cells[l.weight])) && !hasNumber(*l.doubt) {
			return fmt.Errorf("%w; if this line is a header, name the nodes' columns source and target", err)
		} else if err != nil {
			return err
		}
	}
	return l.edge(u, v, w)
}

var wholeNumber = regexp.MustCompile(`^(?:0|[1-9]\d*)\.(?:0+|\d+e\+\d+)$`)

func (l *edgeList) end(cell []byte) (key, error) {
	// pandas and numpy write node 1 as 1.0 or 1.000e+00 beside a weight.
	if bytes.IndexByte(cell, '.') > 0 && wholeNumber.Match(cell) {
		if x, err := strconv.ParseFloat(string(cell), 64); err == nil && x == math.Trunc(x) && x < 1<<53 {
			cell = strconv.AppendInt(nil, int64(x), 10)
		}
	}
	if l.size.line == 0 {
		return l.ids.key(string(cell)), nil
	}
	k, err := l.size.node(cell, 0)
	return l.ids.integer(int(k)), err
}

var thousands = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d*)?$`)

// decimal reads a weight whose decimal mark is a point or a comma.
func (l *edgeList) decimal(cell []byte) (float64, error) {
	if bytes.IndexByte(cell, ',') < 0 {
		l.marks[0] = l.marks[0] || bytes.IndexByte(cell, '.') >= 0
	} else if l.marks[1] || !thousands.Match(cell) {
		l.marks[1] = true
		cell = bytes.Replace(cell, []byte(","), []byte("."), 1)
	} else {
		return 0, fmt.Errorf("the comma in the weight %s may mark decimals or thousands; write 1.234 or 1234", quote(string(cell)))
	}
	if l.marks[0] && l.marks[1] {
		return 0, errors.New("the weights have both points and commas; use one decimal mark and no thousands mark")
	}
	return parseWeight(string(cell))
}

// pythonItem matches an item of the dictionary that networkx writes after an edge.
var pythonItem = regexp.MustCompile(`['"]([^'"]*)['"]: *(?:np\.\w+\(([^)]*)\)|'([^']*)'|"([^"]*)"|(\{[^}]*\}|\[[^\]]*\]|[^,}]*))`)

func (l *edgeList) rowWithAttributes(u, v key, rest [][]byte) error {
	if len(rest) != 1 || !bytes.HasPrefix(rest[0], []byte("{")) || !bytes.HasSuffix(rest[0], []byte("}")) {
		return errors.New("expected two nodes and then attributes in braces, as in the lines above")
	}
	var attrs []attribute
	for _, m := range pythonItem.FindAllStringSubmatch(string(rest[0]), -1) {
		attrs = append(attrs, attribute{m[1], m[2] + m[3] + m[4] + m[5]})
	}
	return l.edgeWith(u, v, attrs)
}

// addDeclared adds the declared nodes, which run from 0 or from 1.
func (l *edgeList) addDeclared() error {
	if l.records != l.size.edges {
		return l.size.mismatch(l.records)
	}
	switch zero, top := l.ids.has("0"), l.ids.has(strconv.Itoa(l.size.nodes)); {
	case zero && top:
		l.line = l.size.line
		return fmt.Errorf("%d nodes are declared, but the edges use both 0 and %[1]d", l.size.nodes)
	case zero:
		l.first = 0
	case top:
		l.first = 1
	}
	l.size.addNodes(l.builder, l.first)
	return nil
}

// settleDoubt refuses an unweighted first row that, now the rest is known, is probably no edge:
// the counts of nodes and edges, or the one pair of words that no other edge touches.
func (l *edgeList) settleDoubt() error {
	if l.doubt == nil || l.columns == nil || l.weight >= 0 || l.records < 4 {
		return nil
	}
	l.line = l.doubt.line
	first := l.chunks[0][0]
	mayCount := first.a >= 0 && int(first.b) == l.records-1 && len(l.ids.other) == 0
	mayName := first.a < 0 && first.b < 0 && !strings.ContainsAny(l.doubt.cells[0], "0123456789") && l.records > 10 && l.ids.count <= l.records+2
	for i := 1; i < l.records && (mayCount || mayName); i++ {
		r := l.chunks[i/chunkSize][i%chunkSize]
		mayCount = mayCount && max(r.a, r.b) <= first.a
		mayName = mayName && r.a != first.a && r.a != first.b && r.b != first.a && r.b != first.b
	}
	switch {
	case mayCount:
		return errors.New(`this may be the numbers of nodes and edges, or an edge; put the numbers on two lines, or the header "source target" above the edge`)
	case mayName:
		return fmt.Errorf("%s and %s are in no other edge, so this may be a header; name the columns source and target, in its place or above it",
			quote(l.doubt.cells[0]), quote(l.doubt.cells[1]))
	}
	return nil
}
