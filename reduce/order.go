package reduce

import "example.com/turnstile/model"

// class is the first key of the serial order; the time of the answer is the second.
type class uint8

const (
	served     class = iota // granted or void
	overflowed              // the one request that made the root reject
	refused                 // the other rejects
	classes
)

// Order appends the serial order of Lemma B.3 to order. Time alone will not do, because a node far
// from the root may still grant after the first reject (erratum D3).
func (h *History) Order(order []int32, reading model.Reading) []int32 {
	if !h.rejected || reading == model.D3 {
		return append(order, h.answered...)
	}
	for _, i := range h.answered {
		h.requests[i].class = h.classify(i)
	}
	for c := range classes {
		for _, i := range h.answered {
			if h.requests[i].class == c {
				order = append(order, i)
			}
		}
	}
	return order
}

func (h *History) classify(i int32) class {
	r, request, c := &h.requests[i], &h.scenario.Requests[i], served
	other := request.Other()
	switch {
	case r.answer == model.Rejected && r.overflowed:
		c = overflowed
	case r.answer == model.Rejected:
		c = refused
	case r.answer == model.Void && (h.late[request.At] || other != nil && h.late[*other]):
		// It names a node that was refused, and stays void if it is moved behind that refusal.
		c = refused
	}
	if request.Op.Creates() {
		h.late[request.Node] = c != served
	}
	return c
}
