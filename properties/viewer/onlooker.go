package viewer

import (
	"fmt"

	"example.com/turnstile/model"
	"example.com/turnstile/properties/trial"
)

// onlooker describes the nodes of a trial that does not. It has only the input and the messages to
// go by: a new node, like a new link of a tree, appears with its first message.
type onlooker struct {
	trial.Trial
	recorder *recorder
	links    map[model.NodeID][]trial.Link
	known    map[[2]model.NodeID]bool
}

// hear tells whether v's link to peer is new.
func (o *onlooker) hear(v, peer model.NodeID) bool {
	s, ends := o.recorder.input.Scenario, [2]model.NodeID{v, peer}
	child := func(v, p model.NodeID) bool { return int(v) < len(s.Parents) && s.Parents[v] == p }
	if s == nil || v == peer || min(v, peer) == model.Environment || o.known[ends] || child(v, peer) || child(peer, v) {
		return false
	}
	o.known[ends] = true
	o.links[v] = append(o.links[v], trial.Link{Peer: peer, Sign: trial.Sign{Glyph: trial.Dotted, Meaning: "other link that has been used"}})
	return true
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
