package megamerger

import (
	"example.com/turnstile/dist/ports"
	"example.com/turnstile/model"
)

// ask is 5.1: the district tries its roads one at a time, shortest first, until one leads to
// another city. A road found internal is never tried again.
func (d *district) ask() {
	_, end := d.table.Row(d.id)
	for d.next < end && d.roads[d.next].use != unused {
		d.next++
	}
	if d.asking = d.next < end; d.asking {
		d.send(d.next, model.Outside, d.level, d.name)
	} else {
		d.gather(model.NoRoad, ports.None)
	}
}

// onOutside is district c of city C, asked by a district of city A.
func (d *district) onOutside(m Message) {
	switch {
	case d.level < m.level: // C may be part of A already, and c not know it
		d.suspend(m, model.OutsideWaits)
	case d.name != m.road:
		d.send(m.port, model.External, m.level, model.NoRoad)
	case d.asking && d.next == m.port && d.reading != model.G2:
		// Each end has asked the other, and each takes the question for the answer.
		d.note(model.QueriesCrossed, m.port)
		d.onInternal(m.port)
	default:
		d.close(m.port)
		d.send(m.port, model.Internal, m.level, model.NoRoad)
	}
}

func (d *district) onInternal(p ports.Port) {
	d.close(p)
	d.ask()
}

func (d *district) onExternal(p ports.Port) {
	d.note(model.FoundExternal, p)
	d.asking = false
	d.gather(d.table.Road(p), p)
}

// close marks a road internal, unless an absorption has made it serviced since the question (G5).
func (d *district) close(p ports.Port) {
	if d.roads[p].use == unused {
		d.roads[p].use = internal
	}
}

func (d *district) onMinimum(m Message) {
	if m.level > d.level && d.reading != model.G3 {
		// The other end of a friendly merger has reported, and its let-us-merge is still on the way.
		d.suspend(m, model.EarlyMinimum)
		return
	}
	d.gather(m.road, m.port)
}

// gather is 5.2, the minimum in a rooted tree. It takes one answer: the shortest road out by way of p.
func (d *district) gather(shortest model.Road, p ports.Port) {
	if shortest < d.shortest {
		d.shortest, d.exit = shortest, p
	}
	if d.awaited--; d.awaited == 0 {
		d.conclude()
	}
}

// conclude ends the district's search. Only downtown decides what follows (6).
func (d *district) conclude() {
	shortest := d.shortest
	d.phase, d.shortest = idle, model.NoRoad
	if d.parent != ports.None {
		d.send(d.parent, model.Minimum, d.level, shortest)
		return
	}
	d.tell(model.Chose, model.None, shortest)
	if shortest != model.NoRoad {
		d.requestMerge()
	} else { // no other city is left: this is the mega-city
		d.terminate(d.id)
	}
}

func (d *district) terminate(leader model.NodeID) {
	d.phase = done
	d.tell(model.LearnedLeader, leader, d.table.Road(d.parent))
	d.broadcast(d.parent, model.Termination, model.Road(leader))
}
