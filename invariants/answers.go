package invariants

import "example.com/turnstile/model"

// Claims about what a controller's users see.
var (
	Safety   = NewClaim("safety", "Lemma 3.2", "At no instant have more than M requests been granted.")
	Liveness = NewClaim("liveness", "Lemma 3.2", "If a request is rejected, at least M-W are granted.")
	Answered = NewClaim("answered", "Observation B.2", "Every request is answered, and only once.")
	RealTime = NewClaim("real-time", "Lemma B.3", "Granted requests that do not overlap keep their order in the serial scenario.")
)

// Answers checks the correctness conditions of Section 2.2 on either engine.
type Answers struct {
	verdict           *Verdict
	scenario          *model.Scenario
	requests          []span
	clock             int32
	granted, rejected int64
}

// span is when a request arrived and when it was answered, by the checker's own clock.
type span struct {
	arrived, answered int32
	answer            model.Answer
}

// Reset starts a run of s.
func (c *Answers) Reset(s *model.Scenario, v *Verdict) {
	*c = Answers{verdict: v, scenario: s, requests: model.Reuse(c.requests, len(s.Requests))}
}

// Observe takes the next event.
func (c *Answers) Observe(e model.Event) {
	if e.Kind != model.Arrived && e.Kind != model.Answered {
		return
	}
	c.clock++
	r := &c.requests[e.Request]
	if e.Kind == model.Arrived {
		r.arrived = c.clock
		return
	}
	if r.answer != model.Unanswered {
		c.verdict.Fail(Answered, "%s is answered twice: %s, then %s", c.scenario.Name(e.Request), r.answer, e.Answer)
	}
	r.answered, r.answer = c.clock, e.Answer
	switch e.Answer {
	case model.Rejected:
		c.rejected++
	case model.Granted:
		c.verdict.Marks.ReachIf(c.rejected > 0, grantAfterReject)
		if c.granted++; c.granted > c.scenario.M {
			c.verdict.Fail(Safety, "%s is grant number %d, but M is %d", c.scenario.Name(e.Request), c.granted, c.scenario.M)
		}
	}
}

// Complete checks, when the run is over, that no request is left without an answer.
func (c *Answers) Complete() bool {
	for i, r := range c.requests {
		if r.answer == model.Unanswered {
			c.verdict.Fail(Answered, "%s is never answered", c.scenario.Name(int32(i)))
			return false
		}
	}
	return true
}

// Live checks that after a reject at most waste permits stay unused.
func (c *Answers) Live(waste int64) {
	if c.rejected > 0 {
		c.verdict.Bound(Liveness, "permits unused after a reject", c.scenario.M-c.granted, waste)
	}
}

// KeepsRealTime checks a serial order. Rejects are exempt: a grant may follow one (erratum D3).
func (c *Answers) KeepsRealTime(order []int32) {
	latest, arrival := int32(0), int32(0) // the grant so far that arrived last
	first := c.clock                      // when the first grant was answered
	for _, i := range order {
		r := c.requests[i]
		if r.answer != model.Granted {
			continue
		}
		first = min(first, r.answered)
		if r.answered < arrival {
			c.verdict.Fail(RealTime, "%s was granted before %s arrived, but follows it in the serial order",
				c.scenario.Name(i), c.scenario.Name(latest))
		}
		if r.arrived > arrival {
			latest, arrival = i, r.arrived
		}
	}
	c.verdict.Marks.ReachIf(first < arrival, grantsApart)
}
