package controller

import (
	"hash/maphash"

	"example.com/turnstile/dist"
	"example.com/turnstile/dist/explore"
	"example.com/turnstile/dist/network"
	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
	"example.com/turnstile/model/state"
)

// system is a controller as the explorer sees it. The lock checker follows every step. The other
// checks come at the end, so two runs may be merged only if they have the same summary.
type system struct {
	dist.Bench
	journal *explore.Journal
	locks   invariants.Locks
	summary summary
	silent  bool // the run is sequential
}

// summary is all that the reduction and the final checks read from a history. The depth of the
// search gives the rest of the messages.
type summary struct {
	wave, handshake int64
	answered        int32
	requests        []progress
}

type progress struct {
	operations uint64 // a hash of its operations and its answer, in order
	// Its place among the answers, and how many came before it arrived: the real-time order.
	place, after int32
}

var seed = maphash.MakeSeed()

// The parts of the watchers that belong to no node, counted down from the last bit.
var answerOrder = explore.Part[int32](-1)

func requestPart(request int32) explore.Parts { return explore.Part(-2 - request) }

// Open implements trial.Explorable.
func (t *Trial) Open(run *model.Run, j *explore.Journal, v *invariants.Verdict) explore.System {
	s := &t.explored
	s.journal, s.silent = j, IsSequential(run.Reading)
	s.summary = summary{requests: model.Reuse(s.summary.requests, len(run.Scenario.Requests))}
	s.locks.Reset(run.Scenario, run.Scenario.Span(), v)
	s.Reset(run.Scenario, run.Reading, j, s.note)
	return s
}

func (s *system) Take(list []network.Packet) []network.Packet {
	if s.silent {
		return list
	}
	return s.Bench.Take(list)
}

func (s *system) Hand(p network.Packet) {
	if m := s.Bench.Hand(p); m.Wave+m.Handshake > 0 {
		explore.Defer(s.journal, m, explore.Footprint{}, s.count)
	}
}

func (s *system) count(m model.Messages) {
	s.summary.wave, s.summary.handshake = s.summary.wave+m.Wave, s.summary.handshake+m.Handshake
}

func (s *system) Watchers(im *state.Image) {
	s.Environment(im)
	s.locks.Image(im)
	state.Add(im, &s.summary)
}

func (s *system) note(e model.Event) {
	touches := explore.Part(e.Node)
	if e.Request != model.NoRequest {
		touches |= requestPart(e.Request)
	}
	if e.Kind == model.Arrived || e.Kind == model.Answered {
		touches |= answerOrder
	}
	explore.Defer(s.journal, e, explore.Exclusive(touches), s.observe)
}

func (s *system) observe(e model.Event) {
	s.locks.Observe(e)
	s.summary.observe(e)
}

func (s *summary) observe(e model.Event) {
	switch {
	case e.Kind == model.Arrived:
		s.requests[e.Request].after = s.answered
	case e.IsOperation() || e.Kind == model.Parked:
		r := &s.requests[e.Request]
		r.operations = explore.Mix(r.operations, maphash.Comparable(seed, e))
		if e.Kind == model.Answered {
			r.place = s.answered
			if s.answered++; e.Answer != model.Granted {
				r.after = 0 // only grants are held to real time
			}
		}
	}
}
