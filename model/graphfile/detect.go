package graphfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"sync"
)

const (
	// headSize is how much of a file is looked at to tell its format and its columns.
	headSize = 1 << 18
	// maxDepth bounds the nesting of lists, elements and subgraphs.
	maxDepth = 100
)

var (
	errDeep      = fmt.Errorf("the file is nested more than %d deep", maxDepth)
	errTruncated = errors.New("unexpected end of file: it is truncated, or a bracket or quote is not closed")
)

// format is known by how its files open. One without a reader is named in the refusal, because
// it might otherwise pass for an edge list.
type format struct {
	name  string
	opens string
	read  func(*bufio.Reader, *builder) error
}

const (
	gap    = `(?:\s|(?://|#)[^\n]*\n|/\*(?:[^*]|\*+[^*/])*\*+/)*`
	remark = `(?:\s|[%#][^\r\n]*[\r\n])*`
)

var formats = []format{
	{"Matrix Market", `\s*%+ ?MatrixMarket`, readMatrixMarket},
	{"GraphML", `\s*<(?:[?!]|[\w:]+(?:\s|>\s*<)|graphml)`, readGraphML},
	{"node-link JSON", gap + `[{\[]`, readNodeLink},
	{"DOT", gap + `(?:strict\b` + gap + `)?(?:(?:di)?graph\s*(?:"[^"]*"?|\w*)\s*$|(?:di)?graph\b` + gap + `(?:"(?:[^"\\]|\\.)*"|<[^>]*>|[^\s{,;]+)?` + gap + `\{)`, readDOT},
	{"GML", gap + `(?:\w+\s+(?:"[^"]*"|[\w.]+\s)` + gap + `)*graph` + gap + `\[`, readGML},
	{"DIMACS", `(?:\s|[c%#][^\r\n]*[\r\n])*(?:c -{5}|p[ \t]+[a-z]\w+[ \t]+\d+[ \t]+\d|(?:[ae][ \t]+\d+[ \t]+\d[ \t\d]*[\r\n]+){3})`, readDIMACS},
	{"Pajek", remark + `\*(?:vertices|network)`, nil},
	{"UCINET DL", `\s*dl[\s,]+n\s*=`, nil},
	{"LEDA", remark + `LEDA\.GRAPH`, nil},
	{"SteinLib", `\s*(?:33D32945|SECTION\s+(?:Graph|Comment))`, nil},
	{"TSPLIB", `\s*NAME\s*:`, nil},
	{"GDF", `\s*nodedef>`, nil},
}

func detect(head []byte) (format, error) {
	const known = "the formats are edge list, CSV, DIMACS, Matrix Market, GML, GraphML, DOT and node-link JSON"
	if bytes.IndexByte(head, 0) >= 0 || bytes.HasPrefix(head, []byte("BZh9")) {
		return format{}, errors.New("line 1: unknown format: this is not UTF-8 text; unpack it if it is compressed; " + known)
	}
	for i, f := range formats {
		if !openings()[i].Match(head) {
			continue
		}
		if f.read == nil {
			return f, fmt.Errorf("line 1: unknown format: this looks like %s; %s", f.name, known)
		}
		return f, nil
	}
	return format{name: "edge list", read: readEdgeList}, nil
}

var openings = sync.OnceValue(func() (all []*regexp.Regexp) {
	for _, f := range formats {
		all = append(all, regexp.MustCompile(`(?i)^`+f.opens))
	}
	return all
})
