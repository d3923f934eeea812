package reduce

import (
	"example.com/turnstile/dist"
	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
)

// The two steps of the reduction, each on its own.
var (
	SerialReplay = invariants.NewClaim("serial-replay", "Lemma B.3",
		"Given the serial scenario one request at a time, the distributed controller ends with the same data structure and nearly the same number of messages.")
	SameOperations = invariants.NewClaim("same-operations", "Lemma B.4",
		"Given one request at a time, an agent performs the sequential operations, in at most four hops for each move.")
)

var (
	replayed = invariants.NewMark("second opinion: the serial scenario runs on the distributed controller")
	audited  = invariants.NewMark("second opinion: the whiteboards are audited before the end")
	// Marks show that a campaign got the second opinions, which only some of its runs do.
	Marks = []invariants.Mark{replayed, audited}
)

// Rerun is the second distributed execution of Lemma B.3: the serial scenario, with the network
// quiet before each request. The zero value is ready to use, and must not be copied after that.
type Rerun struct {
	history History
	unborn  []bool // by node: the request that creates it is still to come
}

// Check runs the serial order that r has matched on system, which it resets. final and sent are
// the data structure and the cost of the first execution. It uses up r.Final.
func (x *Rerun) Check(system *dist.System, r *Serial, order []int32, reading model.Reading, final *model.Snapshot, sent model.Messages) {
	s, v, moves := r.scenario, r.verdict, r.Controller.Moves()
	x.history.Reset(s, len(final.Nodes))
	system.Reset(s, dist.Options{Reading: reading, Observe: x.history.Observe, Manual: true})
	r.Controller.Reset(s, reading, r.observe)
	net, limit := system.Network(), system.StepLimit()
	v.Marks.Reach(replayed)
	x.checkIsScenario(s, order, len(final.Nodes), v)
	for _, request := range order {
		hops, before := system.Messages().Agent, r.Controller.Moves()
		system.Submit(request)
		if !net.Drain(limit) { // condition 1
			v.Fail(SerialReplay, "the network never falls quiet after %s", s.Name(request))
			return
		}
		r.operations = r.operations[:0]
		r.Controller.Serve(int(request))
		if !x.history.same(request, r.operations) {
			v.Fail(SameOperations, "%s differs %s", s.Name(request), diffOperations(s, r.operations, x.history.Operations(request)))
		}
		r.checkHops(request, system.Messages().Agent-hops, before, r.Controller.Moves())
	}
	if system.Snapshot(&r.Final); !sameState(&r.Final, final) { // condition 2
		v.Fail(SerialReplay, "the final data structures differ %s", diffStates(&r.Final, final))
	}
	serial := system.Messages() // condition 3
	if extra, most := sent.Total()-serial.Total(), r.Structure.SerialSlack(moves); extra < 0 || extra > most {
		v.Fail(SerialReplay, "the execution sent %d messages and its serial replay %d; it may send from 0 to %d more", sent.Total(), serial.Total(), most)
	}
}

// checkHops bounds the hops of an agent that is alone. A remover makes three to lock its parent, and
// saves its last. The walk to a root that has run out is no move. One fetch takes four hops for each
// move, so the two bounds then leave no room to miscount moves.
func (r *Serial) checkHops(request int32, hops int64, before, after model.Moves) {
	permit, fetches := after.Permit-before.Permit, 0
	for _, e := range r.operations {
		if e.Kind == model.Issued || e.Kind == model.Taken {
			fetches++
		}
	}
	least, most := 2*permit, 4*(permit+after.Reject-before.Reject+after.Changeover-before.Changeover)+3
	if fetches == 1 {
		least = 4*permit - 1
	}
	if hops < least || hops > most {
		r.verdict.Fail(SameOperations, "the agent of %s makes %s; its moves allow from %d to %d", r.scenario.Name(request), model.Plural(hops, "hop"), least, most)
	}
}

// checkIsScenario checks that no request of the order needs a node before the request that creates it.
func (x *Rerun) checkIsScenario(s *model.Scenario, order []int32, span int, v *invariants.Verdict) {
	x.unborn = model.Reuse(x.unborn, span)
	for _, r := range s.Requests {
		if r.Op.Creates() {
			x.unborn[r.Node] = true
		}
	}
	for _, i := range order {
		r := &s.Requests[i]
		if x.unborn[r.At] || r.Op == model.AddInternal && x.unborn[r.Child] {
			v.Fail(SerialReplay, "in the serial order, %s comes before the request that creates its node", s.Name(i))
		}
		if r.Op.Creates() {
			x.unborn[r.Node] = false
		}
	}
}
