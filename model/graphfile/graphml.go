package graphfile

import (
	"bufio"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/htmlindex"
)

// graphML reads GraphML as a stream of elements. The nodes of nested graphs join the one graph.
type graphML struct {
	graph         *declared
	names         map[string]string // an attribute's name by its key's id
	defaultWeight []attribute       // none or one
	open          []element
	graphs        int
}

// element is an XML element whose end has not come yet.
type element struct {
	xml.StartElement
	line  int
	text  []byte
	attrs []attribute // from its data children
}

func (e *element) get(name string) string {
	for _, a := range e.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

func readGraphML(r *bufio.Reader, b *builder) error {
	g := graphML{graph: newDeclared(b), names: map[string]string{}}
	d := xml.NewDecoder(r)
	d.Entity = xml.HTMLEntity
	d.CharsetReader = func(charset string, r io.Reader) (io.Reader, error) {
		if strings.HasPrefix(strings.ToLower(charset), "utf") {
			return r, nil // UTF-16 was decoded at its byte order mark
		}
		e, err := htmlindex.Get(charset)
		if err != nil {
			return nil, err
		}
		return e.NewDecoder().Reader(r), nil
	}
	for {
		token, err := d.Token()
		b.line, _ = d.InputPos()
		switch t := token.(type) {
		case xml.StartElement:
			err = g.start(t)
		case xml.EndElement:
			err = g.end()
		case xml.CharData:
			if n := len(g.open); n > 2 {
				g.open[n-1].text = append(g.open[n-1].text, strings.TrimSpace(string(t))...)
			}
		}
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			if strings.Contains(syntax.Msg, "unexpected EOF") {
				return errTruncated
			}
			return errors.New(syntax.Msg)
		} else if err == io.EOF {
			return g.graph.close()
		} else if err != nil {
			return err
		}
	}
}

func (g *graphML) start(t xml.StartElement) error {
	switch name, depth := t.Name.Local, len(g.open); {
	case depth > maxDepth:
		return errDeep
	case depth == 0 && name != "graphml":
		return fmt.Errorf("unknown format: the XML's outer element is %s, not graphml", quote(name))
	case name == "hyperedge":
		return errors.New("a hyperedge is not an edge between two nodes")
	case depth == 1 && name == "graph":
		if g.graphs++; g.graphs > 1 {
			return errSecondGraph
		}
	}
	g.open = append(g.open, element{StartElement: t, line: g.graph.line})
	return nil
}

func (g *graphML) end() error {
	e := g.open[len(g.open)-1]
	if g.open = g.open[:len(g.open)-1]; len(g.open) == 0 {
		return nil
	}
	parent := &g.open[len(g.open)-1]
	g.graph.line = e.line
	switch name := e.Name.Local; {
	case name == "default":
		parent.text = e.text
	case name == "key":
		attr := cmp.Or(e.get("attr.name"), e.get("id"))
		g.names[e.get("id")] = attr
		if scope := cmp.Or(e.get("for"), "all"); len(e.text) == 0 || scope != "edge" && scope != "all" {
			break
		}
		if strings.EqualFold(attr, g.graph.want) {
			g.defaultWeight = []attribute{{attr, string(e.text)}}
		} else {
			g.graph.passOver(attr, string(e.text))
		}
	case name == "data" && len(e.text) > 0 && parent.Name.Local != "graph":
		parent.attrs = append(parent.attrs, attribute{cmp.Or(g.names[e.get("key")], e.get("key")), string(e.text)})
	case name == "NodeLabel" || name == "EdgeLabel": // yEd keeps them deep in the data of the node or edge
		for i := len(g.open) - 1; i >= 0 && len(e.text) > 0; i-- {
			if owner := &g.open[i]; owner.Name.Local == "node" || owner.Name.Local == "edge" {
				owner.attrs = append(owner.attrs, attribute{"label", string(e.text)})
				break
			}
		}
	case name == "node" && parent.Name.Local == "graph":
		return g.graph.node(e.get("id"), e.attrs)
	case name == "edge" && parent.Name.Local == "graph":
		return g.edge(e)
	}
	return nil
}

func (g *graphML) edge(e element) error {
	if e.get("source") == "" || e.get("target") == "" {
		return errNoEnds
	}
	for _, a := range e.Attr { // outside the standard, but some tools write weight="3"
		if a.Name.Local != "source" && a.Name.Local != "target" {
			e.attrs = append(e.attrs, attribute{a.Name.Local, a.Value})
		}
	}
	if _, ok := lookUp(e.attrs, g.graph.want); !ok {
		e.attrs = append(e.attrs, g.defaultWeight...)
	}
	return g.graph.link(e.get("source"), e.get("target"), e.attrs)
}
