package megamerger

import (
	"example.com/turnstile/dist/ports"
	"example.com/turnstile/model"
)

// wake makes the node a city of one district at level 1 (4). Every road leaves such a city, so it
// need not ask which is the shortest way out.
func (d *district) wake() {
	first, end := d.table.Row(d.id)
	*d.whiteboard = whiteboard{level: 1, name: model.NoRoad, parent: ports.None, next: first, shortest: model.NoRoad, exit: ports.None}
	if first < end {
		d.shortest, d.exit = d.table.Road(first), first
	}
	d.conclude()
}

// requestMerge passes downtown's decision (6) along to the merge link, and there sends
// let-us-merge to the closest city (5).
func (d *district) requestMerge() {
	p := d.exit
	if d.roads[p].use == serviced {
		d.exit = ports.None
		d.send(p, model.MergeOrder, d.level, model.NoRoad)
		return
	}
	d.phase = merging
	d.send(p, model.LetUsMerge, d.level, model.NoRoad)
	if d.roads[p].act == model.LetUsMerge { // waiting case 4 turns out friendly
		d.handle(d.resume(p))
	}
}

// onLetUsMerge is district b of city B, hearing from district a of city A.
func (d *district) onLetUsMerge(m Message) {
	switch {
	case m.level == d.level && d.phase == merging && d.exit == m.port: // 8: e(A) = e(B)
		d.mergeFriendly(m.port)
	case m.level < d.level: // 9
		d.absorb(m.port)
	case m.level > d.level: // 11, which never applies: b answered "external" to that level (G4)
		d.suspend(m, model.HigherCityWaits)
	case d.phase != searching && d.exit != m.port: // 10: e(A) != e(B)
		d.suspend(m, model.UnfriendlyWaits)
	default: // b does not know e(B) yet
		d.suspend(m, model.UndecidedWaits)
	}
}

// mergeFriendly is rule 8. Both ends work out the new city for themselves: it is named after the
// road, its level is one higher, and its downtown is the smaller end.
func (d *district) mergeFriendly(p ports.Port) {
	d.note(model.FriendlyMerger, p)
	link := d.table.End(p)
	d.join(Message{model.NewCitySearch, d.level + 1, link.Road, p})
	if d.id < link.Peer {
		d.parent = ports.None
		d.awaited++
	}
	d.reconsider()
	d.ask()
}

// absorb is rule 9: b tells a the name and level of B. A takes part in B's search only if b has
// not reported yet. Otherwise b has found a road shorter than any that leaves A.
func (d *district) absorb(p ports.Port) {
	d.roads[p].use = serviced // 7
	if d.phase == searching {
		d.note(model.AbsorbedInSearch, p)
		d.awaited++
		d.send(p, model.NewCitySearch, d.level, d.name)
	} else {
		d.note(model.AbsorbedAfterSearch, p)
		d.send(p, model.NewCity, d.level, d.name)
	}
}

func (d *district) onNewCity(m Message) {
	if m.level < d.level && d.reading != model.G6 {
		// Nobody waits for a broadcast that asks for no minimum, so the next one can overtake it.
		d.observer.Observe(model.ElectionEvent{Act: model.OutdatedCityNews, Level: int32(m.level), Node: d.id, Way: d.table.End(m.port).Way})
		return
	}
	d.join(m)
	d.reconsider()
	if d.phase == searching {
		d.ask()
	}
}

// join takes a broadcast and passes it on. It does the slides' three jobs: the new name and level,
// edge flipping, and give-me-new-minimum.
func (d *district) join(m Message) {
	d.name, d.level = m.road, m.level
	d.tell(model.Joined, model.None, d.name)
	d.roads[m.port].use = serviced // 7
	d.phase, d.parent, d.exit = idle, m.port, ports.None
	children := d.broadcast(m.port, m.act, d.name)
	if m.act == model.NewCitySearch {
		d.phase, d.awaited = searching, children+1
	}
}

// suspend keeps a message for later. Its sender is not told.
func (d *district) suspend(m Message, why model.Act) {
	d.note(why, m.port)
	r := &d.roads[m.port]
	r.act, r.level, r.name = m.act, m.level, m.road
	d.suspended++
}

// resume takes back the message suspended at p.
func (d *district) resume(p ports.Port) Message {
	r := d.roads[p]
	d.roads[p] = road{use: r.use}
	d.suspended--
	return Message{r.act, r.level, r.name, p}
}

// reconsider handles the suspended messages whose level the district has now reached.
func (d *district) reconsider() {
	for p, end := d.table.Row(d.id); d.suspended > 0 && p < end; p++ {
		if r := &d.roads[p]; r.act != model.NoAct && r.level <= d.level {
			d.handle(d.resume(p))
		}
	}
}
