// Package megamerger is Mega-Merger as Flocchini's slides "Election in Arbitrary Networks" give it:
// the minimum spanning tree algorithm of Gallager, Humblet and Spira, with one downtown per city.
// Numbers in comments are the slides' rules. merge.go has rules 5 to 11, search.go has 5.1, 5.2 and
// termination, and this file has the state. Links need not be FIFO.
//
// It may import model and what lies under the protocols in dist: network, ports and explore.
package megamerger

import (
	"fmt"
	"slices"

	"example.com/turnstile/dist/network"
	"example.com/turnstile/dist/ports"
	"example.com/turnstile/model"
)

// Message is what districts send each other.
type Message struct {
	act   model.Act
	level uint8
	// road is a city's name, or in a Minimum the shortest road out. Termination holds the leader here.
	road model.Road
	port ports.Port // where it arrives
}

// WakeUp is the input that starts a village.
var WakeUp = Message{act: model.WakeUp, port: ports.None}

func (m Message) String() string {
	switch {
	case m.act == model.Minimum && m.road == model.NoRoad:
		return "minimum: no road out"
	case m.act == model.Minimum:
		return fmt.Sprintf("minimum: road %d", m.road)
	case m.act == model.LetUsMerge:
		return fmt.Sprintf("%v (level %d)", m.act, m.level)
	case m.act == model.Outside || m.act == model.NewCity || m.act == model.NewCitySearch:
		return fmt.Sprintf("%v (city %d, level %d)", m.act, m.road, m.level)
	}
	return m.act.String()
}

type phase uint8

const (
	asleep    phase = iota
	searching       // for the shortest road out of its subtree
	idle            // it has reported, or joined too late to search
	merging         // it has sent let-us-merge over its exit
	done
)

// whiteboard is all that a district remembers, but for its roads. Like them it holds no pointer,
// and a field is put back to its blank value once it no longer matters.
type whiteboard struct {
	phase  phase
	asking bool       // Outside? is unanswered at next
	level  uint8      // 2
	name   model.Road // 2: the road of the city's friendly merger. A village needs none.
	parent ports.Port // 1: towards downtown

	next     ports.Port // every shorter road is known to be inside the city
	awaited  int32      // answers still to come: one per child, and the district's own
	shortest model.Road // the least of the answers so far
	exit     ports.Port // towards it

	suspended int32 // how many roads hold a message
}

type use uint8

const (
	unused   use = iota
	serviced     // 7: a road of the city's tree
	internal
)

// road is what a district knows about one of its roads. The far end waits for an answer to any
// message that can be suspended, so there is at most one.
type road struct {
	use use
	// The suspended message, if act is set.
	act   model.Act
	level uint8
	name  model.Road
}

// Election holds the districts of one run. The zero value is ready for Reset.
type Election struct {
	boards []whiteboard
	roads  []road

	table    *ports.Table
	reading  model.Reading
	observer model.ElectionObserver
}

// Reset makes each node of t a sleeping village. It keeps the election's memory.
func (e *Election) Reset(t *ports.Table, reading model.Reading, observer model.ElectionObserver) {
	*e = Election{model.Reuse(e.boards, t.Nodes()), model.Reuse(e.roads, t.Ports()), t, reading, observer}
}

// district is one node while it handles a message.
type district struct {
	*whiteboard
	*Election
	id  model.NodeID
	out *network.Net[Message]
}

// Receive hands a message to its district.
func (e *Election) Receive(out *network.Net[Message], in *network.Envelope[Message]) {
	d := district{&e.boards[in.To], e, in.To, out}
	if d.phase == asleep {
		if in.Msg.act != model.WakeUp {
			d.note(model.WokenByMessage, in.Msg.port)
		}
		d.wake()
	}
	d.handle(in.Msg)
}

func (d *district) handle(m Message) {
	switch m.act {
	case model.MergeOrder:
		d.requestMerge()
	case model.LetUsMerge:
		d.onLetUsMerge(m)
	case model.NewCity, model.NewCitySearch:
		d.onNewCity(m)
	case model.Outside:
		d.onOutside(m)
	case model.Internal:
		d.onInternal(m.port)
	case model.External:
		d.onExternal(m.port)
	case model.Minimum:
		d.onMinimum(m)
	case model.Termination:
		d.terminate(model.NodeID(m.road))
	}
}

func (d *district) send(p ports.Port, act model.Act, level uint8, road model.Road) {
	end := d.table.End(p)
	d.out.Send(p.Link(), end.Peer, Message{act, level, road, end.Far})
	d.observer.Observe(model.ElectionEvent{Act: act, Level: int32(level), Node: d.id, Way: end.Way})
}

// broadcast sends over every serviced road but one, and counts them.
func (d *district) broadcast(but ports.Port, act model.Act, road model.Road) (sent int32) {
	for p, end := d.table.Row(d.id); p < end; p++ {
		if d.roads[p].use == serviced && p != but {
			d.send(p, act, d.level, road)
			sent++
		}
	}
	return sent
}

func (d *district) tell(act model.Act, peer model.NodeID, road model.Road) {
	d.observer.Observe(model.ElectionEvent{Act: act, Level: int32(d.level), Node: d.id, Way: model.Way{Peer: peer, Road: road}})
}

func (d *district) note(act model.Act, p ports.Port) {
	end := d.table.End(p)
	d.tell(act, end.Peer, end.Road)
}

// Waits lists who waits for whom: first the senders of suspended messages, then the districts that
// expect an answer. It is empty after an election that ended well.
func (e *Election) Waits() []model.Wait {
	var held, expected, perhaps []model.Wait
	for i := range e.boards {
		v, b := model.NodeID(i), &e.boards[i]
		if b.phase == done && b.suspended == 0 {
			continue
		}
		for p, end := e.table.Row(v); p < end; p++ {
			r, far := e.roads[p], e.table.End(p)
			switch child := &e.boards[far.Peer]; {
			case r.act != model.NoAct:
				why := fmt.Sprintf("its %v of level %d is suspended at level %d", r.act, r.level, b.level)
				held = append(held, model.Wait{Node: far.Peer, For: v, Why: why})
			case b.asking && b.next == p && e.roads[far.Far].act == model.NoAct:
				expected = append(expected, model.Wait{Node: v, For: far.Peer, Why: "Outside? got no answer"})
			case b.phase == searching && r.use == serviced && p != b.parent && child.phase == searching:
				expected = append(expected, model.Wait{Node: v, For: far.Peer, Why: "no minimum has come"})
			case b.phase == searching && r.use == serviced && p != b.parent: // a district only counts minima
				perhaps = append(perhaps, model.Wait{Node: v, For: far.Peer, Why: "a minimum is missing, perhaps this one"})
			case b.phase == merging && b.exit == p && e.roads[far.Far].act == model.NoAct:
				expected = append(expected, model.Wait{Node: v, For: far.Peer, Why: "let-us-merge got no answer"})
			case b.phase == idle && p == b.parent:
				expected = append(expected, model.Wait{Node: v, For: far.Peer, Why: "no word from downtown"})
			}
		}
	}
	return slices.Concat(held, expected, perhaps)
}
