package election

import (
	"example.com/turnstile/dist/explore"
	"example.com/turnstile/dist/network"
	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
	"example.com/turnstile/model/state"
	"example.com/turnstile/properties/trial"
)

// bench is an election as the explorer sees it. Its checker follows every step.
type bench struct {
	network.Bench
	journal *explore.Journal
	node    func(model.NodeID, *state.Image)
	checker func(*state.Image)
}

func (s *bench) Node(v model.NodeID, im *state.Image) { s.node(v, im) }
func (s *bench) Watchers(im *state.Image)             { s.checker(im) }

// Hand lets every wake-up go first. A message wakes a sleeping node just as a wake-up does, and is
// then handled as usual; a late wake-up does nothing. So the two commute.
func (s *bench) Hand(p network.Packet) {
	if s.Bench.Hand(p); p.From == model.Environment {
		s.journal.Commutes()
	}
}

func onBench(run *model.Run) *model.Run {
	r := *run
	r.Schedule = network.OnBench
	return &r
}

// Open implements trial.Explorable. At other nodes the checker only adds to sums, or asks that
// something has happened already, so the steps of different nodes are independent.
func (t *megaMergerTrial) Open(run *model.Run, j *explore.Journal, v *invariants.Verdict) explore.System {
	t.Start(onBench(run), trial.Options{}, v)
	t.nodes.Reset(&t.table, run.Reading, func(e model.ElectionEvent) {
		explore.Defer(j, 0, e, t.checker.Observe)
	})
	return &bench{&t.net, j, t.nodes.Image, t.checker.Image}
}

// Open implements trial.Explorable. The checker compares each value and vote with what the far end
// has done, so those touch the far end's part too.
func (t *yoYoTrial) Open(run *model.Run, j *explore.Journal, v *invariants.Verdict) explore.System {
	t.Start(onBench(run), trial.Options{}, v)
	t.nodes.Reset(&t.table, t.rules, func(e model.ElectionEvent) {
		var far explore.Footprint
		if e.Act >= model.Yo && e.Act.IsMessage() {
			far = explore.Part(e.Peer)
		}
		explore.Defer(j, far, e, t.checker.Observe)
	})
	return &bench{&t.net, j, t.nodes.Image, t.checker.Image}
}
