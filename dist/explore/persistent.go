package explore

// A set of moves is persistent if each commutes with everything that can happen while they all
// wait. Only those moves need be tried. The protocol is not trusted to say which they are: what can
// happen is read off the catalogue, and where two packets meet at one node, both orders are run.
//
// The catalogue is enough once all that follows the moves has been searched. A run that has so far
// commuted with a waiting move can also be run after it, so its next step is listed.

// future is a superset of what can happen while some lanes are held: any state that a node can
// reach is paired with any packet that can be in flight.
type future struct {
	*catalogue
	moves []move
	held  int  // lanes
	stuck bool // a lane had to be let go that is the last, or is needed

	// The first four grow as lanes are let go, and are cut back if that gets stuck.
	released []*lane
	offered  []*packet
	taken    []*step
	versions []*step   // the delivery of a held packet, in each state that its node can reach
	fresh    []*packet // yet to be delivered
}

type extent struct{ released, offered, taken, versions int }

// mostMoves keeps the cost of choosing in bounds. A state with more has them all tried.
const mostMoves = 256

// choose marks a persistent set, by Valmari's deletion algorithm: it holds every move, and then lets
// each go unless no persistent set would be left. It returns how many it holds.
func (f *future) choose(moves []move) int {
	f.moves, f.held = moves, len(moves)
	for _, m := range moves {
		m.packet.lane.held = true
	}
	for _, m := range moves {
		f.offer(m.packet.lane.waiting())
		f.addVersion(m.step)
	}
	f.offer(f.posted)
	if f.settle(); f.stuck {
		f.cut(extent{})
	} else {
		f.shrink()
	}
	for i := range moves {
		moves[i].chosen = moves[i].packet.lane.held
	}
	chosen := f.held
	f.cut(extent{})
	for _, m := range moves {
		m.packet.lane.held, m.packet.lane.needed = false, false
	}
	return chosen
}

// shrink lets the newest moves go first, which keeps the nodes in step so that paths meet again.
// It leaves sleeping moves alone, since they cost nothing.
func (f *future) shrink() {
	for i := len(f.moves) - 1; i >= 0; i-- {
		if l := f.moves[i].packet.lane; l.held && !f.moves[i].asleep {
			before := extent{len(f.released), len(f.offered), len(f.taken), len(f.versions)}
			f.release(l)
			if f.settle(); f.stuck {
				f.cut(before)
				l.needed = true
			}
		}
	}
}

func (f *future) cut(to extent) {
	for _, l := range f.released[to.released:] {
		l.held = true
		f.held++
	}
	for _, p := range f.offered[to.offered:] {
		p.offered = false
	}
	for _, u := range f.taken[to.taken:] {
		u.taken = false
		u.after.reached--
	}
	for i := len(f.versions) - 1; i >= to.versions; i-- {
		t := f.versions[i]
		t.isVersion, t.after.version = false, t.sibling
	}
	f.released, f.offered, f.taken, f.versions = f.released[:to.released], f.offered[:to.offered], f.taken[:to.taken], f.versions[:to.versions]
	f.fresh, f.stuck = f.fresh[:0], false
}

// settle follows every consequence.
func (f *future) settle() {
	for len(f.fresh) > 0 && !f.stuck {
		for i := 0; i < len(f.fresh) && !f.stuck; i++ {
			f.deliver(f.fresh[i])
		}
		if f.fresh = f.fresh[:0]; !f.stuck {
			f.releaseClashes()
		}
	}
}

// release takes a move out of the set.
func (f *future) release(l *lane) {
	if !l.held {
		return
	}
	if l.needed || f.held == 1 {
		f.stuck = true
		return
	}
	l.held, f.held, f.released = false, f.held-1, append(f.released, l)
	for _, p := range f.offered {
		if p.lane == l {
			f.fresh = append(f.fresh, p)
		}
	}
}

// releaseClashes lets go the moves that do not commute with some step of another node.
func (f *future) releaseClashes() {
	var all reach
	for _, u := range f.taken {
		all.add(&u.reach)
	}
	for _, t := range f.versions {
		if l := t.packet.lane; l.held && t.clashes(&all) {
			for _, u := range f.taken {
				if u.packet.node != t.packet.node && t.clashes(&u.reach) {
					f.release(l)
					break
				}
			}
		}
	}
}

func (f *future) offer(packets []*packet) {
	for _, p := range packets {
		if !p.offered {
			if p.offered, f.offered = true, append(f.offered, p); !p.lane.held {
				f.fresh = append(f.fresh, p)
			}
		}
	}
}

func (p *packet) deliverable() bool { return p.offered && !p.lane.held }

// deliver gives p to its node in each state reached so far. Later states look for it themselves.
func (f *future) deliver(p *packet) {
	for _, u := range p.steps {
		for t := u.before.version; t != nil; t = t.sibling {
			f.overtake(t, u)
		}
		if u.before.reached > 0 || u.before == p.node.now {
			f.take(u)
		}
	}
}

func (f *future) take(u *step) {
	if u.taken || u.after == nil || f.stuck {
		return
	}
	u.taken, f.taken = true, append(f.taken, u)
	f.offer(u.sends)
	if u.after.reached++; u.after.reached > 1 {
		return
	}
	for _, m := range f.moves {
		if p := m.packet; p.node == u.packet.node && p.lane.held {
			f.addVersion(f.step(u.after, p))
		}
	}
	for _, next := range u.after.steps {
		if next.packet.deliverable() {
			f.take(next)
		}
	}
}

func (f *future) addVersion(t *step) {
	if t.after == nil {
		f.release(t.packet.lane)
		return
	}
	if t.isVersion {
		return
	}
	t.isVersion, t.sibling, t.after.version, f.versions = true, t.after.version, t, append(f.versions, t)
	for _, u := range t.after.steps {
		if u.packet.deliverable() {
			f.overtake(t, u)
		}
	}
}

// overtake lets the packet of u, which may follow t, go before it instead.
func (f *future) overtake(t, u *step) {
	if l := t.packet.lane; l.held && !f.stuck {
		if first := f.swap(t, u); first != nil {
			f.take(first)
		} else {
			f.release(l)
		}
	}
}
