package graphfile

import (
	"bufio"
	"cmp"
	"slices"
	"strings"
	"text/scanner"
	"unicode"
)

// dot reads Graphviz's language statement by statement, so that an error has a line, nesting has a
// limit, and no syntax tree is held.
type dot struct {
	*tokens
	b         *builder
	mentioned []key // every mention of a node within a subgraph, in order
	named     map[string]*subgraph
}

// subgraph is what outlasts its braces, since a later subgraph of the same name continues it.
type subgraph struct {
	nodes  []key
	weight *setting
}

// setting is a weight and the line that gave it.
type setting struct {
	attribute
	line int
}

func readDOT(r *bufio.Reader, b *builder) error {
	inWord := func(c rune, _ int) bool {
		return c == '_' || c == '.' || c > unicode.MaxASCII || unicode.IsLetter(c) || unicode.IsDigit(c)
	}
	d := dot{tokens: newTokens(r, inWord, true), b: b, named: map[string]*subgraph{}}
	d.next()
	d.keyword("strict")
	if !d.keyword("graph") && !d.keyword("digraph") {
		return d.unexpected(b, "graph or digraph")
	}
	if d.kind != '{' {
		if _, err := d.id(); err != nil {
			return err
		}
	}
	if err := d.block(&subgraph{}, nil, 0); err != nil {
		return err
	}
	d.accept(';')
	if b.line = d.line; d.keyword("strict") || d.keyword("graph") || d.keyword("digraph") {
		return errSecondGraph
	}
	if d.kind != scanner.EOF {
		return d.unexpected(b, "the end of the file")
	}
	return nil
}

// block reads the statements between braces. outer is the default weight in force around them.
func (d *dot) block(s *subgraph, outer *setting, depth int) error {
	if d.b.line = d.line; depth > maxDepth {
		return errDeep
	}
	if !d.accept('{') {
		return d.unexpected(d.b, `"{"`)
	}
	for !d.accept('}') {
		var err error
		switch {
		case d.accept(';'):
		case d.keyword("edge"):
			s.weight, err = d.attributes(s.weight, true)
		case d.keyword("node"), d.keyword("graph"):
			_, err = d.attributes(nil, false)
		default:
			err = d.statement(cmp.Or(s.weight, outer), depth)
		}
		if err != nil {
			return err
		}
		if depth == 0 {
			d.mentioned = d.mentioned[:0]
		}
	}
	return nil
}

// statement reads a node, a subgraph, an assignment, or a chain of edges.
func (d *dot) statement(weight *setting, depth int) error {
	var chain [][]key
	for more := true; more; more = d.edgeMark() {
		nodes, err := d.operand(weight, depth, len(chain) > 0)
		if err != nil {
			return err
		}
		chain = append(chain, nodes)
	}
	weight, err := d.attributes(weight, len(chain) > 1)
	if err != nil || len(chain) == 1 {
		return err
	}
	var attrs []attribute
	if weight != nil {
		attrs, d.b.line = []attribute{weight.attribute}, weight.line
	}
	total := int64(d.b.records)
	for i, tails := range chain[:len(chain)-1] {
		total += int64(len(tails)) * int64(len(chain[i+1]))
	}
	if err := checkSize(0, total); err != nil {
		return err
	}
	for i, tails := range chain[:len(chain)-1] {
		for _, u := range tails {
			for _, v := range chain[i+1] {
				if err := d.b.edgeWith(u, v, attrs); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// atEdgeMark is true before -- or ->.
func (d *dot) atEdgeMark() bool {
	return d.kind == '-' && (d.scanner.Peek() == '-' || d.scanner.Peek() == '>')
}

func (d *dot) edgeMark() bool {
	if !d.atEdgeMark() {
		return false
	}
	d.scanner.Next()
	d.next()
	return true
}

// operand returns the nodes of a subgraph or of a list such as "a, b:port". An assignment has none.
func (d *dot) operand(weight *setting, depth int, joined bool) ([]key, error) {
	if d.keyword("subgraph") || d.kind == '{' {
		return d.subgraph(weight, depth+1, joined)
	}
	var nodes []key
	for more := true; more; more = d.accept(',') {
		d.b.line = d.line
		name, err := d.id()
		if err == nil && d.accept('=') {
			_, err = d.id()
			return nil, err
		}
		for err == nil && d.accept(':') {
			_, err = d.id()
		}
		if err != nil {
			return nil, err
		}
		nodes = append(nodes, d.b.ids.key(name))
	}
	d.mentioned = append(d.mentioned, nodes...)
	return nodes, cmp.Or(d.b.ids.err, checkSize(int64(d.b.ids.count), 0))
}

// subgraph returns its nodes only if an edge needs them: joined is true after an edge mark.
func (d *dot) subgraph(weight *setting, depth int, joined bool) ([]key, error) {
	s, start := &subgraph{}, len(d.mentioned)
	if d.kind != '{' {
		name, err := d.id()
		if err != nil {
			return nil, err
		}
		s = cmp.Or(d.named[name], s)
		d.named[name] = s
	}
	if err := d.block(s, weight, depth); err != nil {
		return nil, err
	}
	s.nodes = append(s.nodes, d.mentioned[start:]...)
	if !d.atEdgeMark() && !joined {
		return nil, nil
	}
	s.nodes = slices.Compact(slices.Sorted(slices.Values(s.nodes)))
	return s.nodes, nil
}

// attributes reads any lists in square brackets. If they are an edge's and set its weight, that
// replaces the weight given.
func (d *dot) attributes(weight *setting, ofEdge bool) (*setting, error) {
	for d.accept('[') {
		for !d.accept(']') {
			line, value := d.line, "true"
			name, err := d.id()
			if err == nil && d.accept('=') {
				value, err = d.id()
			}
			// Programs write 1e-05, though the grammar has no exponents.
			if err == nil && (d.kind == '-' || d.kind == '+') && isNumber(value+"+0") {
				value += d.text
				d.next()
				value += d.text
				d.next()
			}
			if err != nil {
				return nil, err
			}
			if ofEdge && strings.EqualFold(name, d.b.want) {
				weight = &setting{attribute{name, value}, line}
				if value == "" { // how Graphviz takes a default back
					weight.value = "1"
				}
			} else if ofEdge {
				d.b.passOver(name, value)
			}
			_ = d.accept(',') || d.accept(';')
		}
	}
	return weight, nil
}

var dotUnescaper = strings.NewReplacer(`\"`, `"`, `\\`, `\`, "\\\n", "", "\\\r\n", "")

// id reads a word, a number, strings joined by +, or HTML in angle brackets.
func (d *dot) id() (string, error) {
	var id strings.Builder
	switch {
	case d.kind == '"':
		for more := true; more; more = d.accept('+') {
			id.WriteString(dotUnescaper.Replace(d.text))
			if !d.accept('"') {
				return "", d.unexpected(d.b, "a string")
			}
		}
		return id.String(), nil
	case d.kind == '<':
		for open := 1; ; {
			c := d.scanner.Next()
			switch c {
			case scanner.EOF:
				d.b.line = d.line
				return "", errTruncated
			case '<':
				open++
			case '>':
				open--
			}
			if open == 0 {
				d.next()
				return id.String(), nil
			}
			id.WriteRune(c)
		}
	}
	sign := ""
	if !d.atEdgeMark() && d.accept('-') {
		sign = "-"
	}
	word := sign + d.text
	if d.kind != scanner.Ident {
		return "", d.unexpected(d.b, "a name")
	}
	d.next()
	return word, nil
}
