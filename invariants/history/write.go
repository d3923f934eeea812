package history

import (
	"fmt"

	"example.com/turnstile/model"
)

// Encode returns the history of a run of s, from its Arrived and Answered events in order. The
// header allows waste permits to stay unused.
func Encode(s *model.Scenario, waste int64, events []model.Event) []byte {
	text := fmt.Appendf(nil, `{"version": %d, "M": %d, "W": %d}`+"\n", Version, s.M, waste)
	for _, e := range events {
		if r := s.Requests[e.Request]; e.Kind == model.Arrived {
			text = fmt.Appendf(text, `{"id": %d, "event": "request", "at": %d, "op": %q}`+"\n", e.Request, s.ID(r.At), r.Op)
		} else {
			text = fmt.Appendf(text, `{"id": %d, "event": %q}`+"\n", e.Request, e.Answer)
		}
	}
	return text
}
