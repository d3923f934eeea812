package yoyo

import "example.com/turnstile/model"

// State is what one node holds, for an onlooker.
type State struct {
	Asleep, Source, Retired, Leader bool
	Iteration                       int
	Doing                           string
	// Out has the neighbours that its links point to, and Pruned those that it has let go.
	Out, Pruned []model.NodeID
	// Parent is the neighbour that it retired to, or model.None.
	Parent model.NodeID
}

// State reads the whiteboard of v.
func (e *Election) State(v model.NodeID) State {
	b := &e.boards[v]
	s := State{Asleep: b.phase == asleep, Source: b.phase > greeting, Iteration: int(b.iteration), Parent: model.None,
		Doing: [...]string{asleep: "asleep", greeting: "waiting for hello on every link", listening: "waiting for a value on every in-link",
			polling: "waiting for a vote on every out-link", retired: "retired or stopped", done: "done"}[b.phase]}
	for p, end := e.table.Row(v); p < end && !s.Asleep; p++ {
		switch peer, d := e.table.End(p).Peer, e.links[p].direction; {
		case p == b.parent:
			s.Parent, s.Retired, s.Source = peer, true, false
		case d == in:
			s.Source = false
		case d == out:
			s.Out = append(s.Out, peer)
		case d == pruned:
			s.Pruned = append(s.Pruned, peer)
		}
	}
	s.Leader = b.phase == done && !s.Retired
	return s
}
