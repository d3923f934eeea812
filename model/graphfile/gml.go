package graphfile

import (
	"bufio"
	"cmp"
	"errors"
	"html"
	"strings"
	"text/scanner"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// gml reads GML: nested lists of keys and values, of which graph, node and edge matter.
type gml struct {
	*tokens
	graph  *declared
	graphs int
}

func readGML(r *bufio.Reader, b *builder) error {
	inWord := func(c rune, _ int) bool { return c > ' ' && c != '[' && c != ']' && c != '"' && c != '#' }
	g := gml{tokens: newTokens(r, inWord, false), graph: newDeclared(b)}
	g.next()
	if _, err := g.list("", 0); err != nil {
		return err
	}
	return g.graph.close()
}

// list reads to the end of the list under the key parent, and returns its plain values.
func (g *gml) list(parent string, depth int) (attrs []attribute, err error) {
	if depth > maxDepth {
		return nil, errDeep
	}
	for !(depth == 0 && g.kind == scanner.EOF && !g.inString) && !(depth > 0 && g.accept(']')) {
		name, line := g.text, g.line
		if !g.accept(scanner.Ident) {
			return nil, g.unexpected(g.graph.builder, "a key")
		}
		if value := g.text; g.accept(scanner.Ident) || g.accept('"') {
			attrs = append(attrs, attribute{name, gmlText(value)})
			continue
		}
		if g.graph.line = line; !g.accept('[') {
			return nil, g.unexpected(g.graph.builder, "a value for "+quote(name))
		}
		name = strings.ToLower(name)
		inner, err := g.list(name, depth+1)
		if err != nil {
			return nil, err
		}
		g.graph.line = line
		if depth == 0 && name == "graph" {
			if g.graphs++; g.graphs > 1 {
				return nil, errSecondGraph
			}
		} else if depth == 1 && parent == "graph" {
			if err := g.item(name, inner); err != nil {
				return nil, err
			}
		}
	}
	return attrs, nil
}

var errSecondGraph = errors.New("a second graph starts here; give each graph its own file")

func (g *gml) item(kind string, attrs []attribute) error {
	switch kind {
	case "node":
		id, _ := lookUp(attrs, "id")
		label, _ := lookUp(attrs, "label")
		if id = cmp.Or(id, label); id == "" {
			return errors.New("a node has no id")
		}
		return g.graph.node(id, attrs)
	case "edge":
		source, target, rest, ok := takeEnds(attrs, "source", "target")
		if !ok {
			return errNoEnds
		}
		return g.graph.link(source, target, rest)
	}
	return nil
}

var errNoEnds = errors.New("an edge lacks its source or its target")

// gmlText decodes a value. GML is defined as Latin-1 with HTML's entities, but today's tools write UTF-8.
func gmlText(s string) string {
	if !utf8.ValidString(s) {
		s, _ = charmap.ISO8859_1.NewDecoder().String(s) // every byte is a Latin-1 character
	}
	return html.UnescapeString(s)
}
