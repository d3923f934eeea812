package viewer

import (
	"fmt"

	"example.com/turnstile/dist/network"
	"example.com/turnstile/model"
	"example.com/turnstile/properties/trial"
)

// onlooker describes the nodes of a trial that does not. It has only the input and the messages to
// go by: a new node appears when another first writes to it, and so does a new link of a tree.
type onlooker struct {
	trial.Trial
	recorder *recorder
	links    map[model.NodeID][]trial.Link
	known    map[[2]model.NodeID]bool
}

func (o *onlooker) hear(h network.Header) {
	s := o.recorder.input.Scenario
	if s == nil || h.From == model.Environment {
		return
	}
	if o.known == nil {
		o.links, o.known = map[model.NodeID][]trial.Link{}, map[[2]model.NodeID]bool{}
	}
	child := func(v, p model.NodeID) bool { return int(v) < len(s.Parents) && s.Parents[v] == p }
	if ends := [2]model.NodeID{h.To, h.From}; !o.known[ends] && !child(h.From, h.To) && !child(h.To, h.From) {
		o.known[ends] = true
		o.links[h.To] = append(o.links[h.To], trial.Link{Peer: h.From, Sign: trial.Sign{Glyph: trial.Dotted, Meaning: "link used since the start"}})
	}
}

func (o *onlooker) ViewNode(v model.NodeID) trial.NodeView {
	view := trial.NodeView{Links: o.links[v]}
	if s := o.recorder.input.Scenario; s != nil {
		if int(v) >= len(s.Parents) {
			view.Absent = len(view.Links) == 0
		} else if p := s.Parents[v]; p != model.None {
			view.Links = append([]trial.Link{{Peer: p, Sign: trial.Sign{Glyph: trial.Arrow, Meaning: "parent at the start"}}}, view.Links...)
		}
	}
	return view
}

func (*onlooker) ViewMessage(m fmt.Stringer) (string, trial.Sign) {
	return m.String(), trial.Sign{Glyph: trial.Dot, Meaning: "message"}
}
