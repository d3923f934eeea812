package graphfile

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
)

// nodeLink reads node-link JSON: an object with a list of nodes and a list of links or edges.
type nodeLink struct {
	graph   *declared
	data    []byte
	counted int               // the offset that graph.line is the line of
	order   []string          // the nodes' ids by position
	named   map[string]string // by name, the positions of nodes that have no id; "" if two share the name
	numeric bool              // whether some node's id is an integer
}

var errNotNodeLink = errors.New(`unknown format: expected a JSON object with a list "nodes" and a list "links" or "edges"`)

func readNodeLink(r *bufio.Reader, b *builder) error {
	data, err := io.ReadAll(r)
	if err != nil {
		return err
	}
	j := nodeLink{graph: newDeclared(b), data: data, named: map[string]string{}}
	var lists struct{ Nodes, Links, Edges, Parents span }
	if err := json.Unmarshal(data, &lists); err != nil {
		syntax, ok := errors.AsType[*json.SyntaxError](err)
		if !ok {
			return errNotNodeLink
		}
		if j.moveTo(max(int(syntax.Offset)-1, 0)); strings.Contains(err.Error(), "unexpected end") {
			return errTruncated
		}
		return err
	}
	if lists.Parents != nil && lists.Nodes == nil { // its non-tree edges would pass for a graph
		return errors.New("this is a controller's scenario, and not a graph")
	}
	links := lists.Links
	if len(links) <= len("[]") && lists.Edges != nil {
		links = lists.Edges
	}
	if links == nil {
		return errNotNodeLink
	}
	if lists.Nodes != nil {
		if err := j.each(lists.Nodes, j.node, "id"); err != nil {
			return err
		}
	}
	if err := j.each(links, j.link, "source", "target", "weight"); err != nil {
		return err
	}
	return j.graph.close()
}

// span is a part of the file, not copied, so that its place is known.
type span []byte

func (s *span) UnmarshalJSON(data []byte) error {
	*s = data
	return nil
}

func (j *nodeLink) moveTo(offset int) {
	if offset < j.counted || j.graph.line == 0 {
		j.counted, j.graph.line = 0, 1
	}
	j.graph.line += bytes.Count(j.data[j.counted:offset], []byte("\n"))
	j.counted = offset
}

// each visits the items of a list as attributes. An item that is not an object has the given fields, in order.
func (j *nodeLink) each(list span, visit func([]attribute) error, fields ...string) error {
	start := cap(j.data) - cap(list)
	j.moveTo(start)
	d := json.NewDecoder(bytes.NewReader(list))
	d.UseNumber()
	if open, _ := d.Token(); open != json.Delim('[') {
		return errNotNodeLink
	}
	var attrs []attribute
	for d.More() {
		j.moveTo(start + len(list) - len(bytes.TrimLeft(list[d.InputOffset():], ", \t\r\n")))
		var item any
		if err := d.Decode(&item); err != nil {
			return err
		}
		attrs = attrs[:0]
		if object, ok := item.(map[string]any); ok {
			attrs = flatten(attrs, "", object)
			slices.SortFunc(attrs, func(x, y attribute) int { return strings.Compare(x.name, y.name) })
		} else {
			values, ok := item.([]any)
			if !ok {
				values = []any{item}
			}
			for i, value := range values[:min(len(values), len(fields))] {
				attrs = append(attrs, attribute{fields[i], jsonText(value)})
			}
		}
		if err := visit(attrs); err != nil {
			return err
		}
	}
	return nil
}

// flatten names the members of an inner object "outer.inner", unless it merely wraps the attributes.
func flatten(attrs []attribute, prefix string, object map[string]any) []attribute {
	for name, value := range object {
		inner, nested := value.(map[string]any)
		switch {
		case value == nil:
		case !nested || slices.Contains([]string{"source", "target", "from", "to"}, name):
			attrs = append(attrs, attribute{prefix + name, jsonText(value)})
		case prefix == "" && (name == "data" || name == "attributes" || name == "properties"):
			attrs = flatten(attrs, "", inner)
		case prefix == "":
			attrs = flatten(attrs, name+".", inner)
		}
	}
	return attrs
}

func jsonText(value any) string {
	switch v := value.(type) {
	case string:
		return v
	case json.Number:
		return v.String()
	case map[string]any: // D3 replaces a link's ends by the nodes themselves
		if id := cmp.Or(jsonText(v["id"]), jsonText(v["name"])); id != "" {
			return id
		}
	case nil:
		return ""
	}
	text, _ := json.Marshal(value) // it was just decoded; networkx writes a tuple id as a list
	return string(text)
}

func (j *nodeLink) node(attrs []attribute) error {
	id, ok := lookUp(attrs, "id")
	if !ok {
		id, ok = lookUp(attrs, "key")
	}
	if !ok {
		id = strconv.Itoa(len(j.order))
		if name, ok := lookUp(attrs, "name"); ok {
			if _, shared := j.named[name]; shared {
				j.named[name] = ""
			} else {
				j.named[name] = id
			}
		}
	}
	j.numeric = j.numeric || isInteger(id)
	j.order = append(j.order, id)
	return j.graph.node(id, attrs)
}

func (j *nodeLink) link(attrs []attribute) error {
	source, target, rest, ok := takeEnds(attrs, "source", "target")
	if !ok {
		source, target, rest, ok = takeEnds(attrs, "from", "to")
	}
	if !ok {
		return errNoEnds
	}
	return j.graph.link(j.resolve(source), j.resolve(target), rest)
}

// resolve finds the id that a link's end stands for. Early D3 and networkx give a node's position,
// which cannot be mistaken if no id is an integer; nodes with no id may be given by name.
func (j *nodeLink) resolve(end string) string {
	if i, ok := smallInteger(end); ok && !j.numeric && i < len(j.order) {
		return j.order[i]
	} else if ok && i < len(j.order) {
		return end
	}
	return cmp.Or(j.named[end], end)
}
