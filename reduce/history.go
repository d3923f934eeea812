package reduce

import "example.com/turnstile/model"

// History is what the reduction needs of a distributed execution: each request's operations, and
// the order of the answers.
type History struct {
	scenario   *model.Scenario
	requests   []record
	operations []operation // from index 1
	answered   []int32
	quiet      []checkpoint
	rejected   bool
	late       []bool // by node: its creation comes after the grants in the serial order
}

type record struct {
	first, last int32 // its operations, as a list
	answer      model.Answer
	overflowed  bool
	class       class
}

type operation struct {
	model.Event
	next int32
}

// checkpoint is the data structure at a quiet moment, when this many requests had been answered.
type checkpoint struct {
	answered int
	state    *model.Snapshot
}

// Reset starts the history of an execution of s, which names span nodes.
func (h *History) Reset(s *model.Scenario, span int) {
	*h = History{scenario: s, requests: model.Reuse(h.requests, len(s.Requests)), operations: model.Reuse(h.operations, 1),
		answered: h.answered[:0], late: model.Reuse(h.late, span)}
}

// Observe takes the next event.
func (h *History) Observe(e model.Event) {
	if e.Kind == model.Parked || e.Kind == model.Answered && e.Answer == model.Rejected {
		h.forgetCounting(&h.requests[e.Request])
	}
	if !e.IsOperation() {
		return
	}
	r, index := &h.requests[e.Request], int32(len(h.operations))
	h.operations = append(h.operations, operation{Event: e})
	if r.first == 0 {
		r.first = index
	} else {
		h.operations[r.last].next = index
	}
	r.last = index
	switch e.Kind {
	case model.Overflowed:
		r.overflowed = true
	case model.Answered:
		r.answer, h.answered = e.Answer, append(h.answered, e.Request)
		h.rejected = h.rejected || e.Answer == model.Rejected
	}
}

// forgetCounting drops what an agent did to the change counter before another's wave turned it
// back. No grant can depend on that: the agent held those nodes until the wave had closed them.
func (h *History) forgetCounting(r *record) {
	for !r.overflowed && r.first != 0 && h.operations[r.first].Account == model.Changes {
		r.first = h.operations[r.first].next
	}
}

// Quiet keeps the data structure of a moment when no message is in flight, so that the domain
// invariants are checked on the whiteboards themselves. On a large tree it keeps only a few.
func (h *History) Quiet(snapshot func(*model.Snapshot)) {
	last := 0
	if n := len(h.quiet); n > 0 {
		last = h.quiet[n-1].answered
	}
	const small = 1 << 16
	if n := len(h.answered); !h.rejected && n > last && (n*len(h.late) <= small || n >= max(4*last, len(h.late)/4)) {
		h.quiet = append(h.quiet, checkpoint{n, new(model.Snapshot)})
		snapshot(h.quiet[len(h.quiet)-1].state)
	}
}

// Answer is the answer to a request.
func (h *History) Answer(request int) model.Answer { return h.requests[request].answer }

// Operations lists what was done for a request.
func (h *History) Operations(request int32) (list []model.Event) {
	for i := h.requests[request].first; i != 0; i = h.operations[i].next {
		list = append(list, h.operations[i].Event)
	}
	return list
}
