package invariants_test

import (
	"slices"
	"testing"

	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
)

// Each case tells a checker a short, false story. The checker must object to it, under that claim.

func path(n int) (parents []model.NodeID) {
	for v := range model.NodeID(n) {
		parents = append(parents, v-1)
	}
	return parents
}

func event(kind model.EventKind, request int32, v model.NodeID) model.Event {
	return model.Event{What: model.What{Kind: kind}, Request: request, Node: v}
}

func answer(request int32, a model.Answer) model.Event {
	return model.Event{What: model.What{Kind: model.Answered, Answer: a}, Request: request}
}

func parcel(kind model.EventKind, request int32, v model.NodeID, level uint8, count int64) model.Event {
	return model.Event{What: model.What{Kind: kind, Level: level}, Request: request, Node: v, Count: count}
}

func expect(t *testing.T, name string, v *invariants.Verdict, claim *invariants.Claim) {
	t.Helper()
	if claim == nil && v.Failed() || claim != nil && !v.Breaks(claim.ID) {
		t.Errorf("%s: want %v, got %v", name, claim, v.Violations)
	}
}

func TestAnswersFire(t *testing.T) {
	granted, rejected := answer(0, model.Granted), answer(1, model.Rejected)
	for name, c := range map[string]struct {
		m, waste int64
		events   []model.Event
		claim    *invariants.Claim
	}{
		"a true story":       {2, 1, []model.Event{granted, rejected}, nil},
		"a grant too many":   {1, 0, []model.Event{granted, answer(1, model.Granted)}, invariants.Safety},
		"an early reject":    {3, 1, []model.Event{granted, rejected}, invariants.Liveness},
		"no answer":          {2, 1, []model.Event{granted}, invariants.Answered},
		"two answers":        {2, 1, []model.Event{granted, rejected, rejected}, invariants.Answered},
		"time runs backward": {2, 0, []model.Event{answer(1, model.Granted), event(model.Arrived, 0, 0), granted}, invariants.RealTime},
	} {
		var checker invariants.Answers
		v := new(invariants.Verdict)
		checker.Reset(&model.Scenario{M: c.m, Parents: path(1), Requests: make([]model.Request, 2)}, v)
		for _, e := range c.events {
			checker.Observe(e)
		}
		checker.Complete()
		checker.Live(c.waste)
		checker.KeepsRealTime([]int32{0, 1})
		expect(t, name, v, c.claim)
	}
}

func TestLocksFire(t *testing.T) {
	lock := func(a int32) model.Event { return event(model.Locked, a, 0) }
	unlock := func(a int32) model.Event { return event(model.Unlocked, a, 0) }
	queue := func(a int32) model.Event { return event(model.Queued, a, 0) }
	for name, c := range map[string]struct {
		events []model.Event
		claim  *invariants.Claim
	}{
		"a true story":          {[]model.Event{lock(0), queue(1), queue(2), unlock(0), lock(1), unlock(1), lock(2), unlock(2)}, nil},
		"two holders":           {[]model.Event{lock(0), lock(1)}, invariants.Exclusion},
		"another's lock":        {[]model.Event{lock(0), unlock(1)}, invariants.Exclusion},
		"a package, no lock":    {[]model.Event{event(model.Taken, 0, 0)}, invariants.Exclusion},
		"an answer, no lock":    {[]model.Event{answer(0, model.Rejected)}, invariants.Exclusion},
		"last in, first out":    {[]model.Event{lock(0), queue(1), queue(2), unlock(0), lock(2)}, invariants.NoStarvation},
		"a newcomer goes first": {[]model.Event{lock(0), queue(1), unlock(0), lock(2)}, invariants.NoStarvation},
		"never unlocked":        {[]model.Event{lock(0)}, invariants.NoDeadlock},
		"never woken":           {[]model.Event{lock(0), queue(1), unlock(0)}, invariants.NoDeadlock},
		"a lost message":        {[]model.Event{event(model.Lost, model.NoRequest, 1)}, invariants.SafeManner},
		"a wave stops short":    {nil, invariants.RejectWave},
	} {
		var checker invariants.Locks
		v := new(invariants.Verdict)
		checker.Reset(&model.Scenario{Parents: path(2), Requests: make([]model.Request, 3)}, 2, v)
		for _, e := range c.events {
			checker.Observe(e)
		}
		checker.Finish(&model.Snapshot{Nodes: []model.Place{{Rejecting: c.events == nil}, {}}})
		expect(t, name, v, c.claim)
	}
}

func TestStructureFires(t *testing.T) {
	// Request 0, at 5, leaves a level-0 package at 2 whose domain is node 3. Request 1 removes 2.
	basic := model.Scenario{M: 64, W: 1, U: 9, Psi: 2, Phi: 1, Parents: path(9), Requests: []model.Request{{At: 5}, {Op: model.Remove, At: 2}}}
	iterated, adaptive := basic, basic
	iterated.Controller, iterated.Psi, iterated.Phi = model.Iterated, 0, 0
	adaptive.Controller, adaptive.Parents, adaptive.Requests = model.Adaptive, path(3), []model.Request{{Op: model.Remove, At: 1}, {Op: model.Remove, At: 2}}
	first := []model.Event{parcel(model.Issued, 0, 0, 1, 2), parcel(model.Left, 0, 2, 0, 0), answer(0, model.Granted)}
	then := func(events ...model.Event) []model.Event { return slices.Concat(first, events) }
	final := func(change func(*model.Snapshot)) *model.Snapshot {
		s := &model.Snapshot{Issued: 2, Mobile: []model.MobilePackage{{Node: 2}}}
		for _, p := range basic.Parents {
			s.Nodes = append(s.Nodes, model.Place{Parent: p})
		}
		change(s)
		return s
	}
	for name, c := range map[string]struct {
		scenario *model.Scenario
		events   []model.Event
		final    *model.Snapshot
		claim    *invariants.Claim
	}{
		"a true story":              {&basic, first, final(func(*model.Snapshot) {}), nil},
		"a split too low":           {&basic, []model.Event{parcel(model.Left, 0, 4, 1, 0)}, nil, invariants.DomainSize},
		"a split off the path":      {&basic, []model.Event{parcel(model.Left, 0, 7, 0, 0)}, nil, invariants.DomainSize},
		"a filler passed over":      {&basic, then(parcel(model.Left, 0, 2, 0, 0)), nil, invariants.DomainDisjoint},
		"a package left behind":     {&basic, then(parcel(model.Issued, 1, 0, 0, 1), answer(1, model.Granted)), nil, invariants.DomainPath},
		"a domain on another path":  {&basic, first, final(func(s *model.Snapshot) { s.Nodes[3].Parent = 1 }), invariants.DomainPath},
		"a package from nowhere":    {&basic, then(parcel(model.Taken, 1, 1, 0, 0)), nil, invariants.Conservation},
		"a package of a wrong size": {&basic, []model.Event{parcel(model.Issued, 0, 0, 1, 3)}, nil, invariants.Conservation},
		"Issued passes M":           {&basic, []model.Event{parcel(model.Issued, 0, 0, 7, 128)}, nil, invariants.Conservation},
		"a package misplaced":       {&basic, first, final(func(s *model.Snapshot) { s.Mobile[0].Node = 1 }), invariants.Conservation},
		"a permit out of thin air":  {&basic, first, final(func(s *model.Snapshot) { s.Static = []model.StaticPackage{{Permits: 1}} }), invariants.Conservation},
		"permits pile up":           {&basic, []model.Event{parcel(model.Issued, 0, 0, 4, 16), answer(0, model.Granted)}, nil, invariants.Stuck},
		"a package that would fit":  {&basic, []model.Event{parcel(model.Overflowed, 0, 0, 6, 0)}, nil, invariants.Overflow},
		"a void request granted":    {&basic, []model.Event{answer(1, model.Granted), answer(1, model.Granted)}, nil, invariants.Defined},
		"an early changeover":       {&iterated, []model.Event{parcel(model.Changeover, 0, 9, 0, 64)}, nil, invariants.Changeovers},
		"a changeover miscounts":    {&basic, []model.Event{parcel(model.Changeover, 0, 8, 0, 64)}, nil, invariants.Changeovers},
		"a late changeover":         {&adaptive, []model.Event{answer(0, model.Granted), answer(1, model.Granted)}, nil, invariants.Changeovers},
	} {
		var checker invariants.Structure
		v := new(invariants.Verdict)
		checker.Reset(c.scenario, 9, "", v)
		for _, e := range c.events {
			if checker.Observe(e); e.Kind == model.Answered {
				checker.AfterRequest(e.Request, e.Answer)
			}
		}
		if c.final != nil {
			checker.Audit(c.final)
		}
		expect(t, name, v, c.claim)
	}
}

func TestCostsFire(t *testing.T) {
	const huge = 1 << 40
	for _, c := range []struct {
		kind  model.Controller
		moves model.Moves
		sent  model.Messages
		claim *invariants.Claim
	}{
		{model.Basic, model.Moves{Permit: 4}, model.Messages{Agent: 16}, nil},
		{model.Basic, model.Moves{Permit: 5}, model.Messages{Agent: 16}, invariants.Moves},
		{model.Basic, model.Moves{Permit: 4}, model.Messages{Agent: 17}, invariants.Messages},
		{model.Basic, model.Moves{Permit: 4}, model.Messages{Agent: 7}, invariants.Messages},
		{model.Basic, model.Moves{Permit: 4}, model.Messages{Agent: 16, Handshake: 1}, invariants.Handshakes},
		{model.Basic, model.Moves{Permit: huge}, model.Messages{}, invariants.BasicMoves},
		{model.Iterated, model.Moves{Permit: huge}, model.Messages{}, invariants.IteratedMoves},
		{model.Adaptive, model.Moves{Permit: huge}, model.Messages{}, invariants.AdaptiveMoves},
		{model.Basic, model.Moves{}, model.Messages{Agent: huge}, invariants.BasicMessages},
		{model.Iterated, model.Moves{}, model.Messages{Agent: huge}, invariants.IteratedMessages},
		{model.Adaptive, model.Moves{}, model.Messages{Agent: huge}, invariants.AdaptiveMessages},
	} {
		var checker invariants.Structure
		v := new(invariants.Verdict)
		checker.Reset(&model.Scenario{M: 5, W: 5, U: 5, Controller: c.kind, Parents: path(5), Requests: []model.Request{{At: 4}}}, 5, "", v)
		checker.Observe(parcel(model.Issued, 0, 0, 0, 1))
		checker.CheckMoves(c.moves)
		checker.CheckMessages(c.sent, c.moves)
		expect(t, string(c.kind), v, c.claim)
	}
}

// The sum in the proof of Lemma 3.2 is wrong (erratum S5), but the real one is within W.
func TestThePapersConstantsWasteAtMostW(t *testing.T) {
	closest := 0.0
	for u := int64(1); u < 1<<31; u += 1 + u/64 {
		for _, w := range []int64{0, 1, u / 100, u / 3, u/2 + 1, u - 1, u, 2*u - 1, 2 * u, 4*u - 1, 4 * u, 1000 * u, u << 30} {
			waste := invariants.WasteBound(model.PaperConstants(u, w), u)
			if closest = max(closest, float64(waste)/float64(max(w, 1))); waste > w {
				t.Fatalf("U = %d, W = %d: %d permits may be wasted", u, w, waste)
			}
		}
	}
	if t.Logf("the bound comes within %.3f W", closest); closest < 0.5 {
		t.Error("the sweep never came near W")
	}
}
