package explore

import (
	"context"
	"hash/maphash"
	"slices"

	"example.com/turnstile/dist/network"
	"example.com/turnstile/model"
	"example.com/turnstile/model/state"
)

// Options say what is searched.
type Options struct {
	// Reorder lets a message overtake others on its link.
	Reorder bool
	// Prelude lists nodes whose next inputs come first, one at a time, each followed until no
	// message is in flight. Only one schedule of that part is taken.
	Prelude []model.NodeID
	// Unreduced takes every delivery in every state.
	Unreduced bool
	// Limit is the number of steps after which a run is taken never to end.
	Limit int64
	// Failed tells whether the watchers have seen a violation.
	Failed func() bool
	// Final judges a state with nothing left to deliver, which Path leads to. False ends the search.
	Final func() bool
}

// Counts measures a search.
type Counts struct {
	// States counts the distinct states, Finals those with nothing to deliver, and Steps the deliveries.
	States int64 `json:"states"`
	Finals int64 `json:"final_states"`
	Steps  int64 `json:"steps"`
	// MissChance bounds the chance that a state was passed over because another had its hash.
	MissChance float64 `json:"miss_chance"`
}

// Add counts another search too.
func (c *Counts) Add(o Counts) {
	*c = Counts{c.States + o.States, c.Finals + o.Finals, c.Steps + o.Steps, c.MissChance + o.MissChance}
}

// End is why a search ended.
type End uint8

const (
	// Complete: no schedule is left.
	Complete End = iota
	// Found: Path leads to a violation or a panic, past the limit of steps, or to a state that Final refused.
	Found
	// Stopped: the context ended.
	Stopped
)

// Search explores one system at a time, and keeps its memory for the next. The zero value is ready.
type Search struct {
	// Journal is where the system's nodes report.
	Journal Journal

	catalogue
	options  Options
	ctx      context.Context
	watchers state.Image
	seed     maphash.Seed
	levels   []*level
	path     []*packet
	heads    []*packet // of the lanes that the latest step found empty
	counts   Counts
	future   future
}

// level has the states seen at one depth, and the one that the path is in.
type level struct {
	seen  cache
	moves []move
	sent  []*packet // by the step that led here, and by the environment after it

	hash         uint64 // of the nodes and the lanes
	watchers     []byte // in this level's buffer, or in an earlier one's
	watchersHash uint64
	buffer       []byte
	prelude      int // its inputs delivered
}

// move is an enabled step. It is asleep if all that follows it has been searched already.
type move struct {
	*step
	asleep bool
	chosen bool // for the persistent set
}

// Run searches the schedules of system. If a watcher panics, Path leads to the panic.
func (s *Search) Run(ctx context.Context, system System, o Options) End {
	s.reset(system, &s.Journal, o.Reorder)
	s.options, s.ctx, s.seed, s.path, s.counts = o, ctx, maphash.MakeSeed(), s.path[:0], Counts{States: 1}
	for _, l := range s.levels {
		l.seen.reset()
	}
	s.future = future{catalogue: &s.catalogue}
	s.watchers.Reset()
	system.Watchers(&s.watchers)
	root := s.level(0)
	root.hash, root.prelude, root.moves, root.sent = 0, 0, root.moves[:0], s.take(root.sent[:0])
	s.saveWatchers(root)
	s.send(root)
	s.enable(root)
	return s.visit(root)
}

// Path lists the deliveries that lead to the present state.
func (s *Search) Path(yield func(network.Packet) bool) {
	for _, p := range s.path {
		if !yield(p.Packet) {
			return
		}
	}
}

// Counts measures the latest search.
func (s *Search) Counts() Counts {
	c := s.counts
	for _, l := range s.levels {
		c.MissChance += l.seen.missChance()
	}
	return c
}

func (s *Search) level(depth int) *level {
	if depth == len(s.levels) {
		s.levels = append(s.levels, new(level))
	}
	return s.levels[depth]
}

// visit searches all that follows a new state.
func (s *Search) visit(here *level) End {
	switch {
	case s.ctx.Err() != nil:
		return Stopped
	case len(here.moves) == 0:
		if s.counts.Finals++; s.options.Final() {
			return Complete
		}
		return Found
	case int64(len(s.path)) >= s.options.Limit:
		return Found
	}
	next := s.level(len(s.path) + 1)
	if i := s.prelude(here, next); i >= 0 {
		return s.try(&here.moves[i], here, next)
	}
	// A set is known to be persistent only if the catalogue has not grown since it was chosen.
	for size := -1; size != s.size; {
		size = s.size
		all := s.options.Unreduced || len(here.moves) > mostMoves || len(here.moves) == 1 || s.future.choose(here.moves) == len(here.moves)
		for i := range here.moves {
			if m := &here.moves[i]; all || m.chosen {
				if end := s.try(m, here, next); end != Complete {
					return end
				}
			}
		}
		if all {
			break
		}
	}
	return Complete
}

// prelude picks the one move of a state in the prelude, and is -1 after it.
func (s *Search) prelude(here, next *level) int {
	nodes := s.options.Prelude
	if next.prelude = here.prelude; len(nodes) == 0 || here.prelude > len(nodes) {
		return -1
	}
	if i := slices.IndexFunc(here.moves, func(m move) bool { return m.packet.From != model.Environment }); i >= 0 {
		return i
	}
	next.prelude++
	return slices.IndexFunc(here.moves, func(m move) bool { return here.prelude < len(nodes) && m.packet.To == nodes[here.prelude] })
}

// try takes a step, searches on if the state is new, and undoes the step.
func (s *Search) try(m *move, here, next *level) End {
	if m.asleep {
		return Complete
	}
	t, node := m.step, m.packet.node
	s.counts.Steps++
	if s.path = append(s.path, t.packet); t.after == nil {
		return Found
	}
	next.sent, next.watchers, next.watchersHash = append(next.sent[:0], t.sends...), here.watchers, here.watchersHash
	if len(t.entries) > 0 {
		s.watchers.Restore(here.watchers)
		for _, e := range t.entries {
			e.tell()
		}
		if s.options.Failed() {
			return Found
		}
		s.saveWatchers(next)
		next.sent = s.takePosts(next.sent)
	}
	lane := t.packet.lane
	node.now, next.hash = t.after, here.hash-t.before.key+t.after.key+lane.pop()
	behind := lane.waiting()
	s.send(next)
	if next.seen.add(next.hash + next.watchersHash) {
		s.counts.States++
		s.inherit(t, here, next)
		if len(behind) > 0 {
			next.moves = append(next.moves, s.move(behind[0]))
		}
		s.enable(next)
		if end := s.visit(next); end != Complete {
			return end
		}
	}
	for _, p := range next.sent {
		p.lane.undoPush()
	}
	lane.undoPop()
	node.now, s.path, m.asleep = t.before, s.path[:len(s.path)-1], !s.options.Unreduced
	return Complete
}

func (s *Search) saveWatchers(l *level) {
	l.buffer = s.watchers.Save(l.buffer[:0])
	l.watchers, l.watchersHash = l.buffer, maphash.Bytes(s.seed, l.buffer)
}

// send puts the new packets in flight, and notes those that head their lanes.
func (s *Search) send(l *level) {
	s.heads = s.heads[:0]
	for _, p := range l.sent {
		if len(p.lane.waiting()) == 0 {
			s.heads = append(s.heads, p)
		}
		l.hash += p.lane.push(p)
	}
}

func (s *Search) enable(l *level) {
	for _, p := range s.heads {
		l.moves = append(l.moves, s.move(p))
	}
}

// inherit carries the other moves over step t. One stays asleep only if it is independent of t.
func (s *Search) inherit(t *step, here, next *level) {
	next.moves = next.moves[:0]
	for _, m := range here.moves {
		switch {
		case m.step == t:
		case m.packet.node == t.packet.node:
			next.moves = append(next.moves, s.move(m.packet))
		default:
			next.moves = append(next.moves, move{step: m.step, asleep: m.asleep && !m.clashes(&t.reach)})
		}
	}
}

func (s *Search) move(p *packet) move { return move{step: s.list(s.step(p.node.now, p))} }
