package graphfile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// declared builds the graph of a format that lists its nodes apart from its edges, in either order.
type declared struct {
	*builder
	listed  map[key]struct{}
	awaited map[key]int // the line that first used a node not yet listed
}

func newDeclared(b *builder) *declared {
	b.ids.labels = map[key]string{}
	return &declared{b, map[key]struct{}{}, map[key]int{}}
}

// node lists a node, which is called by its label or name attribute if it has one.
func (d *declared) node(id string, attrs []attribute) error {
	k := d.ids.key(id)
	if _, twice := d.listed[k]; twice {
		return fmt.Errorf("two nodes have the id %s", quote(id))
	}
	d.listed[k] = struct{}{}
	delete(d.awaited, k)
	label, _ := lookUp(attrs, "label")
	name, _ := lookUp(attrs, "name")
	if label = cmp.Or(strings.TrimSpace(label), strings.TrimSpace(name), id); label != id {
		d.ids.labels[k] = label
	}
	return cmp.Or(d.ids.err, checkSize(int64(d.ids.count), 0))
}

func (d *declared) link(source, target string, attrs []attribute) error {
	return d.edgeWith(d.end(source), d.end(target), attrs)
}

func (d *declared) end(id string) key {
	before := d.ids.count
	k := d.ids.key(id)
	if d.ids.count > before {
		d.awaited[k] = d.line
	}
	return k
}

// close refuses an edge to a node that was never listed, unless the file lists none.
func (d *declared) close() error {
	if len(d.listed) == 0 || len(d.awaited) == 0 {
		return nil
	}
	var first key
	d.line = 0
	for k, line := range d.awaited {
		if d.line == 0 || cmp.Or(cmp.Compare(line, d.line), cmp.Compare(k, first)) < 0 {
			first, d.line = k, line
		}
	}
	return fmt.Errorf("an edge uses the node %s, which is not among the file's nodes", quote(d.ids.text(first)))
}

func lookUp(attrs []attribute, name string) (value string, ok bool) {
	for _, a := range attrs {
		if strings.EqualFold(a.name, name) {
			return a.value, true
		}
	}
	return "", false
}

// takeEnds removes the attributes that name an edge's ends, and returns their values.
func takeEnds(attrs []attribute, from, to string) (source, target string, rest []attribute, ok bool) {
	source, hasSource := lookUp(attrs, from)
	target, hasTarget := lookUp(attrs, to)
	if !hasSource || !hasTarget {
		return "", "", attrs, false
	}
	return source, target, slices.DeleteFunc(attrs, func(a attribute) bool {
		return strings.EqualFold(a.name, from) || strings.EqualFold(a.name, to)
	}), true
}
