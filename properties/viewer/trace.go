package viewer

import (
	"encoding/json"
	"slices"

	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
	"example.com/turnstile/properties/trial"
)

// Trace is all that the page knows. It holds changes, never whole frames. Time counts deliveries in
// the execution and requests in the serial order; at time 0 nothing has happened.
type Trace struct {
	Title      string      `json:"title"`
	Setting    string      `json:"setting"`
	Note       string      `json:"note"`
	Outcome    string      `json:"outcome"`
	Violations []violation `json:"violations"`

	Names []string `json:"names"`
	// Places has each node's position: a column and a depth if Tree is set.
	Places []point `json:"places"`
	Tree   bool    `json:"tree"`
	// Edges are drawn at all times.
	Edges []model.Edge `json:"edges"`

	// What many changes share is stored once.
	Views table[trial.NodeView] `json:"views"`
	Signs table[trial.Sign]     `json:"signs"`
	Texts table[string]         `json:"texts"`

	// Described is set if the trial describes its nodes.
	Described bool      `json:"described"`
	Execution *film     `json:"execution"`
	Messages  []message `json:"messages"`
	Steps     []step    `json:"steps"`

	// Serial is nil, and Turns empty, if the run has no serial order.
	Serial  *film        `json:"serial"`
	Turns   []trial.Turn `json:"turns"`
	Domains []*domain    `json:"domains"`
}

// violation is found at a step, or at a turn of the serial order. The other is never.
type violation struct {
	invariants.Violation
	Statement string `json:"statement"`
	Step      int    `json:"step"`
	Turn      int    `json:"turn"`
}

const never = -1

type message struct {
	From      model.NodeID `json:"from"`
	To        model.NodeID `json:"to"`
	Sent      int          `json:"sent"`
	Delivered int          `json:"delivered"`
	Text      int          `json:"text"`
	Sign      int          `json:"sign"`
}

type step struct {
	Message int `json:"message"`
	// Lines is the story, in Texts.
	Lines []int `json:"lines,omitempty"`
}

// domain lasts from one turn up to, but not including, another.
type domain struct {
	Host  model.NodeID   `json:"host"`
	Level int            `json:"level"`
	Nodes []model.NodeID `json:"nodes"`
	// Deleted counts the nodes that are gone but still belong to it.
	Deleted int `json:"deleted"`
	From    int `json:"from"`
	Until   int `json:"until"`
}

// table numbers distinct values, and is written as their list.
type table[T trial.NodeView | trial.Sign | string] struct {
	index  map[string]int
	values []json.RawMessage
}

func (t *table[T]) number(value T) int {
	text, _ := json.Marshal(value) // these types always encode
	i, known := t.index[string(text)]
	if !known {
		if t.index == nil {
			t.index = map[string]int{}
		}
		i, t.values = len(t.values), append(t.values, text)
		t.index[string(text)] = i
	}
	return i
}

func (t table[T]) MarshalJSON() ([]byte, error) { return json.Marshal(t.values) }

// history has a time and a number in a table for each change.
type history [][2]int

func (h *history) set(time, value int) {
	if n := len(*h); n == 0 || (*h)[n-1][1] != value {
		*h = append(*h, [2]int{time, value})
	}
}

// film is the nodes through time. Links have histories of their own, so that a step at the centre of
// a star stores one change.
type film struct {
	Nodes []history                   `json:"nodes"`
	Links []map[model.NodeID]*history `json:"links"`

	trace   *Trace
	links   [][]trial.Link // the latest of each node
	existed []bool
}

func newFilm(t *Trace) *film {
	n := len(t.Names)
	return &film{make([]history, n), make([]map[model.NodeID]*history, n), t, make([][]trial.Link, n), make([]bool, n)}
}

func (f *film) shoot(time int, v model.NodeID, view trial.NodeView) {
	f.Nodes[v].set(time, f.trace.Views.number(view))
	f.existed[v] = f.existed[v] || !view.Absent
	// Links come in a steady order, so only those between the first and the last difference matter.
	gone, come := f.links[v], view.Links
	for len(gone) > 0 && len(come) > 0 && gone[0] == come[0] {
		gone, come = gone[1:], come[1:]
	}
	for len(gone) > 0 && len(come) > 0 && gone[len(gone)-1] == come[len(come)-1] {
		gone, come = gone[:len(gone)-1], come[:len(come)-1]
	}
	old := map[model.NodeID]trial.Sign{}
	for _, l := range gone {
		old[l.Peer] = l.Sign
	}
	for _, l := range come {
		if old[l.Peer] != l.Sign {
			f.link(v, l.Peer).set(time, f.trace.Signs.number(l.Sign))
		}
		delete(old, l.Peer)
	}
	for peer := range old {
		f.link(v, peer).set(time, never)
	}
	f.links[v] = slices.Clone(view.Links)
}

func (f *film) link(v, peer model.NodeID) *history {
	if f.Links[v] == nil {
		f.Links[v] = map[model.NodeID]*history{}
	}
	if f.Links[v][peer] == nil {
		f.Links[v][peer] = new(history)
	}
	return f.Links[v][peer]
}
