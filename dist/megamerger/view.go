package megamerger

import (
	"example.com/turnstile/dist/ports"
	"example.com/turnstile/model"
)

// District is what one node holds, for an onlooker.
type District struct {
	// Level is 0 while it sleeps.
	Level int
	// City is model.NoRoad in a village.
	City           model.Road
	Downtown, Done bool
	Doing          string
	Roads          []RoadState
}

// RoadState is what a district knows about one of its roads.
type RoadState struct {
	Peer model.NodeID
	// Parent leads towards downtown, and Merge is where the district has sent let-us-merge.
	Parent, Merge, Internal bool
	// Suspended is the message that waits here, or model.NoAct.
	Suspended model.Act
}

// District reads the whiteboard of v.
func (e *Election) District(v model.NodeID) District {
	b := &e.boards[v]
	d := District{Level: int(b.level), City: b.name, Downtown: b.parent == ports.None, Done: b.phase == done,
		Doing: [...]string{asleep: "asleep", searching: "searching for the shortest road out", idle: "waiting for word from downtown",
			merging: "waiting for an answer to let-us-merge", done: "done"}[b.phase]}
	for p, end := e.table.Row(v); p < end && b.phase != asleep; p++ {
		d.Roads = append(d.Roads, RoadState{Peer: e.table.End(p).Peer, Parent: p == b.parent,
			Merge: b.phase == merging && p == b.exit, Internal: e.roads[p].use == internal, Suspended: e.roads[p].act})
	}
	return d
}

// Content is what m says. The road is a city's name, or in a Minimum the shortest road out.
func (m Message) Content() (act model.Act, level int, road model.Road) {
	return m.act, int(m.level), m.road
}
