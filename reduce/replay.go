package reduce

import (
	"slices"
	"strings"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
	"example.com/turnstile/seq"
)

// Serializable is Lemmas B.3 and B.4 end to end.
var Serializable = invariants.NewClaim("serializable", "Lemma B.3",
	"Run in the serial order, the sequential controller performs each request's operations and ends with the same data structure.")

// Serial runs requests on the sequential controller, under the checkers of Section 3.2.
// The zero value is ready for Reset, and must not be copied after it.
type Serial struct {
	// Structure has followed every operation so far.
	Structure invariants.Structure
	// Controller is the engine.
	Controller seq.Controller
	// Final is the data structure, after Finish.
	Final model.Snapshot

	scenario   *model.Scenario
	verdict    *invariants.Verdict
	operations []model.Event // of the latest request
	observe    func(model.Event)
}

// Reset starts a serial execution of s, which names span nodes.
func (r *Serial) Reset(s *model.Scenario, span int, reading model.Reading, v *invariants.Verdict) {
	if r.observe == nil {
		r.observe = func(e model.Event) { r.operations = append(r.operations, e) }
	}
	r.scenario, r.verdict = s, v
	r.Structure.Reset(s, span, reading, v)
	r.Controller.Reset(s, reading, r.observe)
}

// Serve runs and checks one request. It returns its operations, which are valid until the next call.
func (r *Serial) Serve(request int32) []model.Event {
	r.operations = r.operations[:0]
	answer := r.Controller.Serve(int(request))
	for _, e := range r.operations {
		r.Structure.Observe(e)
	}
	r.Structure.AfterRequest(request, answer)
	return r.operations
}

// Finish audits the final data structure and checks the moves.
func (r *Serial) Finish() {
	r.Controller.Snapshot(&r.Final)
	r.Structure.Audit(&r.Final)
	r.Structure.CheckMoves(r.Controller.Moves())
}

// Match runs the requests in order, and tells whether that does what the distributed execution h did
// and ends in its final data structure.
func (r *Serial) Match(h *History, order []int32, final *model.Snapshot) bool {
	if len(order) != len(h.answered) {
		r.verdict.Fail(Serializable, "the serial order has %d requests, but %d were answered", len(order), len(h.answered))
		return false
	}
	quiet := h.quiet
	for i, request := range order {
		if !h.same(request, r.Serve(request)) {
			r.verdict.Fail(Serializable, "%s, number %d in the serial order, differs %s",
				r.scenario.Name(request), i+1, diffOperations(r.scenario, r.operations, h.Operations(request)))
			return false
		}
		if len(quiet) > 0 && quiet[0].answered == i+1 {
			r.Structure.Audit(quiet[0].state)
			r.verdict.Marks.Reach(audited)
			quiet = quiet[1:]
		}
	}
	// Equal snapshots make the audit of one an audit of both.
	if r.Finish(); !sameState(&r.Final, final) {
		r.verdict.Fail(Serializable, "the final data structures differ %s", diffStates(&r.Final, final))
		return false
	}
	return true
}

// same tells whether h has just these operations for the request.
func (h *History) same(request int32, operations []model.Event) bool {
	i := h.requests[request].first
	for _, e := range operations {
		if i == 0 || h.operations[i].Event != e {
			return false
		}
		i = h.operations[i].next
	}
	return i == 0
}

// sameState is cmp.Equal without reflection, which would cost more than the run.
func sameState(a, b *model.Snapshot) bool {
	return a.Issued == b.Issued && slices.Equal(a.Nodes, b.Nodes) && slices.Equal(a.Mobile, b.Mobile) && slices.Equal(a.Static, b.Static)
}

func diffStates(serial, distributed *model.Snapshot) string {
	return diff(cmp.Diff(serial, distributed, cmpopts.EquateEmpty()))
}

func diffOperations(s *model.Scenario, serial, distributed []model.Event) string {
	tell := func(operations []model.Event) (lines []line) {
		for _, e := range operations {
			lines = append(lines, line{s.Tell(e)})
		}
		return lines
	}
	return diff(cmp.Diff(tell(serial), tell(distributed)))
}

// line makes go-cmp show an operation whole, rather than letter by letter.
type line struct{ text string }

func (l line) Equal(other line) bool { return l == other }
func (l line) String() string        { return l.text }

// diff undoes the non-breaking spaces that go-cmp uses at random, so that a seed has one output.
func diff(text string) string {
	return "(-serial +distributed):\n" + strings.TrimRight(strings.ReplaceAll(text, "\u00a0", " "), "\n")
}
