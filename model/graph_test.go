package model

import (
	"math"
	"strings"
	"testing"
)

func TestGraphValidate(t *testing.T) {
	on3 := func(edges ...Edge) Graph { return Graph{Nodes: 3, Edges: edges} }
	for _, c := range []struct {
		graph Graph
		want  string // empty for a valid graph
	}{
		{Graph{Nodes: 1}, ""},
		{on3(Edge{0, 1, -1}, Edge{1, 2, 0}), ""},
		{on3(Edge{1, 2, 1}, Edge{0, 2, 1}), ""},
		{Graph{}, "has 0 nodes"},
		{Graph{Nodes: MaxNodes + 1}, "must have 1 to"},
		{Graph{Nodes: 2, Names: []string{"a"}}, "1 names"},
		{on3(Edge{0, 3, 1}), "the nodes are 0 to 2"},
		{on3(Edge{-1, 0, 1}), "the nodes are 0 to 2"},
		{on3(Edge{1, 1, 1}), "less than"},
		{on3(Edge{2, 1, 1}), "less than"},
		{on3(Edge{0, 1, math.NaN()}), "finite"},
		{on3(Edge{0, 1, math.Inf(-1)}), "finite"},
		{on3(Edge{0, 1, 1}, Edge{0, 1, 2}), "more than one edge joins 0 and 1"},
		{on3(Edge{1, 2, 1}, Edge{0, 1, 1}, Edge{1, 2, 2}), "more than one edge joins 1 and 2"},
	} {
		err := c.graph.Validate()
		if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v: got %v, want %q", c.graph, err, c.want)
		}
	}
}

func TestGraphName(t *testing.T) {
	counted, named := Graph{Nodes: 2, First: 1}, Graph{Nodes: 2, Names: []string{"a", "b"}}
	if counted.Name(1) != "2" || named.Name(1) != "b" {
		t.Errorf("got %s and %s, want 2 and b", counted.Name(1), named.Name(1))
	}
}
