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

// Rerun is the second distributed execution of Lemma B.3: the serial scenario, with the network
// quiet before each request. The zero value is ready to use, and must not be copied after that.
type Rerun struct {
	history History
	state   model.Snapshot
}

// Check runs the serial order that r has matched on system, which it resets. final and sent are
// the data structure and the cost of the first execution. It leaves r as it found it.
func (x *Rerun) Check(system *dist.System, r *Serial, order []int32, reading model.Reading, final *model.Snapshot, sent model.Messages) {
	s, v, moves := r.scenario, r.verdict, r.Controller.Moves()
	x.history.Reset(s, len(final.Nodes))
	system.Reset(s, dist.Options{Reading: reading, Observe: x.history.Observe, Manual: true})
	r.Controller.Reset(s, reading, r.observe)
	net, limit := system.Network(), system.StepLimit()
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
		// A remover makes three hops to lock its parent. The walk to a root that has run out is no move.
		after := r.Controller.Moves()
		hops = system.Messages().Agent - hops
		if most := 4*(after.Permit-before.Permit+after.Reject-before.Reject+after.Changeover-before.Changeover) + 3; hops > most {
			v.Fail(SameOperations, "the agent of %s makes %d hops; its moves allow %d", s.Name(request), hops, most)
		}
	}
	if system.Snapshot(&x.state); !sameState(&x.state, final) { // condition 2
		v.Fail(SerialReplay, "the final data structures differ %s", diffStates(&x.state, final))
	}
	serial := system.Messages() // condition 3
	if extra, most := sent.Total()-serial.Total(), r.Structure.SerialSlack(moves); extra < 0 || extra > most {
		v.Fail(SerialReplay, "the execution sent %d messages and its serial replay %d; it may send from 0 to %d more", sent.Total(), serial.Total(), most)
	}
}
