// Package graphfile reads a network from the common graph file formats, and writes a spanning
// forest as DOT. From this module it imports only model.
//
// Every file is read as undirected: loops are dropped and the lightest of parallel edges stays.
// Nodes are numbered in the order of their ids, so the order of a file's lines does not matter.
package graphfile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/turnstile/model"
)

// File is a graph, and what was done to a file's records to make it.
type File struct {
	// Graph has its edges sorted by A, then B.
	Graph *model.Graph
	// Format is the format's usual name, such as "edge list" or "GraphML".
	Format string
	// Weight names the attribute that gave the weights. It is empty when every edge weighs 1.
	Weight string
	// PassedOver names the other numeric edge attributes, sorted.
	PassedOver []string
	// GuessedEnds names the two columns taken for the nodes, if a table's header left that open.
	GuessedEnds []string
	// Loops and Parallels count the edge records dropped and merged.
	Loops, Parallels int
	// Unweighted counts the edge records that lack Weight and so weigh 1.
	Unweighted int
}

// Load reads the graph at path, telling its format from its content. weight names the edge
// attribute to weigh by. If it is empty, that is the attribute called weight, else the format's
// own weight field, else 1.
func Load(path string, weight string) (*File, error) {
	r, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	f, err := read(r, weight)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return f, nil
}

func read(r io.Reader, weight string) (*File, error) {
	text := bufio.NewReaderSize(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), headSize)
	head, err := text.Peek(headSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	format, err := detect(head)
	if err != nil {
		return nil, err
	}
	b := newBuilder(weight)
	if err := format.read(text, b); err != nil {
		return nil, fmt.Errorf("line %d: %w (read as %s)", max(b.line, 1), err, format.name)
	}
	return b.finish(format.name)
}
