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
	node    func(model.NodeID, *state.Image)
	checker func(*state.Image)
}

func (s *bench) Node(v model.NodeID, im *state.Image) { s.node(v, im) }
func (s *bench) Watchers(im *state.Image)             { s.checker(im) }

func onBench(run *model.Run) *model.Run {
	r := *run
	r.Schedule = network.OnBench
	return &r
}

// told has the checker follow the events that can change its verdict.
func told(j *explore.Journal, footprint func(model.ElectionEvent) (explore.Footprint, bool), observe func(model.ElectionEvent)) observerFunc {
	return func(e model.ElectionEvent) {
		if f, matters := footprint(e); matters {
			explore.Defer(j, e, f, observe)
		}
	}
}

// Open implements trial.Explorable.
func (t *megaMergerTrial) Open(run *model.Run, j *explore.Journal, v *invariants.Verdict) explore.System {
	t.Start(onBench(run), trial.Options{}, v)
	t.nodes.Reset(&t.table, run.Reading, told(j, t.footprint, t.checker.Observe))
	return &bench{&t.net, t.nodes.Image, t.checker.Image}
}

// Open implements trial.Explorable.
func (t *yoYoTrial) Open(run *model.Run, j *explore.Journal, v *invariants.Verdict) explore.System {
	t.Start(onBench(run), trial.Options{}, v)
	t.nodes.Reset(&t.table, t.rules, told(j, t.footprint, t.checker.Observe))
	return &bench{&t.net, t.nodes.Image, t.checker.Image}
}

// footprint has parts for each district and for its reports, and one for the sizes of the cities of
// each level.
func (t *megaMergerTrial) footprint(e model.ElectionEvent) (f explore.Footprint, matters bool) {
	district, reports, sizes := explore.Part(e.Node), explore.Part(32+e.Node), explore.Part(-e.Level)
	switch e.Act {
	case model.Outside, model.FriendlyMerger, model.AbsorbedInSearch, model.AbsorbedAfterSearch,
		model.OutsideWaits, model.UnfriendlyWaits, model.UndecidedWaits, model.EarlyMinimum:
		return f, false
	case model.Internal, model.QueriesCrossed, model.External, model.FoundExternal,
		model.NewCity, model.NewCitySearch, model.MergeOrder, model.OutdatedCityNews:
		return f, true // they are only counted
	case model.Minimum:
		return explore.Footprint{Changes: reports}, true
	case model.LearnedLeader:
		f, _ = t.commonFootprint(e)
		f.Reads |= reports
		return f, true
	case model.Joined:
		return explore.Footprint{Reads: district, Changes: district | sizes}, true
	case model.Chose:
		return explore.Footprint{Reads: district | sizes}, true
	case model.LetUsMerge:
		return explore.Footprint{Reads: district}, true
	}
	return t.commonFootprint(e)
}

// footprint has a part for each node and for each link.
func (t *yoYoTrial) footprint(e model.ElectionEvent) (f explore.Footprint, matters bool) {
	node, link := explore.Part(e.Node), explore.Part(-1-e.Road)
	switch e.Act {
	case model.EarlyYo, model.OvertakingYo:
		return f, false
	case model.Hello:
		return f, true
	case model.Yo:
		return explore.Footprint{Reads: link | node | explore.Part(e.Peer), Changes: link | node}, true
	case model.VoteYes, model.PruneYes, model.Retire:
		return explore.Footprint{Reads: link | node, Changes: link}, true
	case model.VoteNo:
		return explore.Footprint{Reads: link, Changes: link | explore.Part(e.Peer)}, true
	case model.PruneNo:
		return explore.Exclusive(link), true
	case model.BeganAsSource:
		return explore.Exclusive(node), true
	}
	return t.commonFootprint(e)
}

// commonFootprint takes an act that it does not know to clash with every other.
func (s *stage[M]) commonFootprint(e model.ElectionEvent) (f explore.Footprint, matters bool) {
	switch e.Act {
	case model.WokenByMessage:
		return f, false
	case model.Termination:
		return f, true
	case model.LearnedLeader:
		f = explore.Exclusive(explore.Part(e.Node))
		for p, end := s.table.Row(e.Node); p < end; p++ {
			if way := s.table.End(p); way.Road == e.Road {
				f.Reads |= explore.Part(way.Peer) // its parent
			}
		}
		return f, true
	}
	return explore.Exclusive(^explore.Parts(0)), true
}
