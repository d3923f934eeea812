package explore

import (
	"context"
	"slices"

	"example.com/turnstile/dist/network"
	"example.com/turnstile/model"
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
	// Found: Path leads to a violation, past the limit of steps, or to a state that Final refused.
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
	watchers watchers
	levels   []*level
	path     []*packet
	heads    []*packet // of the lanes that the latest step found empty
	counts   Counts
}

// level has the states seen at one depth, and the one that the path is in.
type level struct {
	seen  cache
	moves []move
	sent  []*packet // by the step that led here, and by the environment after it

	hash    uint64 // of the nodes and the lanes
	view    view
	prelude int // its inputs delivered
}

// move is an enabled step. It is asleep if all that follows it has been searched already.
type move struct {
	*step
	asleep bool
}

// Run searches the schedules of system. If the protocol panics, Path leads to the panic.
func (s *Search) Run(ctx context.Context, system System, o Options) End {
	s.reset(system, &s.Journal, o.Reorder)
	s.options, s.ctx, s.path, s.counts = o, ctx, s.path[:0], Counts{States: 1}
	for _, l := range s.levels {
		l.seen.reset()
	}
	root := s.level(0)
	root.hash, root.prelude, root.moves, root.sent = 0, 0, root.moves[:0], s.take(root.sent[:0])
	s.watchers.reset(system, &root.view, s.keys.Uint64())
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
	from, to := s.choose(here, next)
	for i := from; i < to; i++ {
		if m := &here.moves[i]; !m.asleep {
			if end := s.try(m.step, here, next); end != Complete {
				return end
			}
			m.asleep = !s.options.Unreduced
		}
	}
	return Complete
}

// choose gives the range of moves that need to be tried.
func (s *Search) choose(here, next *level) (from, to int) {
	i, prelude := -1, s.options.Prelude
	if next.prelude = here.prelude; here.prelude <= len(prelude) && len(prelude) > 0 {
		if i = slices.IndexFunc(here.moves, func(m move) bool { return m.packet.From != model.Environment }); i < 0 {
			if next.prelude++; here.prelude < len(prelude) {
				i = slices.IndexFunc(here.moves, func(m move) bool { return m.packet.To == prelude[here.prelude] })
			}
		}
	}
	if i < 0 && !s.options.Unreduced {
		i = slices.IndexFunc(here.moves, func(m move) bool { return m.first })
	}
	if i < 0 {
		return 0, len(here.moves)
	}
	return i, i + 1
}

// try takes a step, searches on if the state is new, and undoes the step.
func (s *Search) try(t *step, here, next *level) End {
	s.counts.Steps++
	s.path = append(s.path, t.packet)
	next.sent = append(next.sent[:0], t.sends...)
	if !s.watchers.recall(&here.view, &next.view, &t.Journal) {
		if s.watchers.tell(&next.view); s.options.Failed() {
			return Found
		}
		if next.sent = s.take(next.sent); len(next.sent) == len(t.sends) {
			s.watchers.remember(&next.view)
		}
	}
	before, lane := t.node.now, t.packet.lane
	t.node.now, next.hash = t.after, here.hash-before.key+t.after.key+lane.pop()
	behind := lane.waiting()
	s.send(next)
	if next.seen.add(next.hash + next.view.hash) {
		s.counts.States++
		s.inherit(t, here, next)
		if len(behind) > 0 {
			next.moves = append(next.moves, move{step: s.step(behind[0])})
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
	t.node.now, s.path = before, s.path[:len(s.path)-1]
	return Complete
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
		l.moves = append(l.moves, move{step: s.step(p)})
	}
}

// inherit carries the other moves over step t. One stays asleep only if it is independent of t.
func (s *Search) inherit(t *step, here, next *level) {
	moves := next.moves[:0]
	for _, m := range here.moves {
		if !m.independent(t) {
			if m.step == t {
				continue
			}
			m = move{step: s.step(m.packet)}
		}
		moves = append(moves, m)
	}
	next.moves = moves
}

// step is the delivery of p in the present state.
func (s *Search) step(p *packet) *step {
	for _, k := range p.node.now.steps {
		if k.packet == p {
			return k.step
		}
	}
	return s.learn(p)
}

func (s *Search) learn(p *packet) *step {
	s.path = append(s.path, p) // in case it panics
	t := s.run(p)
	s.path = s.path[:len(s.path)-1]
	return t
}
