package controller

import (
	"fmt"
	"slices"
	"strconv"

	"example.com/turnstile/dist"
	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
	"example.com/turnstile/properties/trial"
	"example.com/turnstile/reduce"
)

// The legend.
var (
	rootSign    = trial.Sign{Glyph: trial.Double, Meaning: "root"}
	issuedSign  = trial.Sign{Glyph: trial.Caption}
	parentSign  = trial.Sign{Glyph: trial.Arrow, Meaning: "parent"}
	mobileSign  = trial.Sign{Glyph: trial.Box, Meaning: "mobile package (its level)"}
	staticSign  = trial.Sign{Glyph: trial.Coin, Meaning: "static permits"}
	rejectSign  = trial.Sign{Glyph: trial.Stop, Meaning: "reject package"}
	closedSign  = trial.Sign{Glyph: trial.Faded, Meaning: "closed for a changeover"}
	lockSign    = trial.Sign{Glyph: trial.Ring, Meaning: "locked by an agent"}
	queuedSign  = trial.Sign{Glyph: trial.Wait, Meaning: "agent in the queue"}
	agentSign   = trial.Sign{Glyph: trial.Dot, Meaning: "agent (its request)"}
	bagSign     = trial.Sign{Glyph: trial.Box, Meaning: "package in an agent's Bag"}
	messageSign = trial.Sign{Glyph: trial.Dot, Meaning: "other message"}
)

// colour is that of a request and its agent. model.NoRequest has none.
func colour(request int32) int { return int(request) + 1 }

// ViewNode implements trial.Viewable.
func (t *Trial) ViewNode(v model.NodeID) trial.NodeView {
	if t.sequential() {
		return trial.NodeView{Absent: true} // only ViewSerial has anything to show
	}
	return t.view(t.system.Whiteboard(v))
}

func (t *Trial) view(w dist.Whiteboard) trial.NodeView {
	view := trial.NodeView{Absent: !w.Exists}
	show := func(sign trial.Sign, format string, args ...any) {
		view.Signs, view.Facts = append(view.Signs, sign), append(view.Facts, fmt.Sprintf(format, args...))
	}
	if w.Exists && w.Parent != model.None {
		view.Links = []trial.Link{{Peer: w.Parent, Sign: parentSign}}
		view.Facts = []string{fmt.Sprint("parent ", t.run.Scenario.ID(w.Parent))}
	}
	if w.Holder != model.NoRequest {
		show(lockSign.With("", colour(w.Holder)), "locked by agent %d", w.Holder)
	}
	if w.Exists && w.Rejecting {
		show(rejectSign, "a reject package")
	}
	if w.Exists && w.Closed {
		show(closedSign, "closed for a changeover")
	}
	if w.Permits.Static != 0 {
		show(staticSign.With(fmt.Sprint(w.Permits.Static), 0), "static permits: %d", w.Permits.Static)
	}
	for level, count := range w.Permits.Mobile {
		if count == 1 {
			show(mobileSign.With(fmt.Sprint("L", level), 0), "a level-%d package", level)
		} else if count > 1 {
			show(mobileSign.With(fmt.Sprintf("%d×L%d", count, level), 0), "%d level-%d packages", count, level)
		}
	}
	const shown = 4
	for _, agent := range w.Queue[:min(len(w.Queue), shown)] {
		show(queuedSign.With(fmt.Sprint(agent), colour(agent)), "agent %d waits", agent)
	}
	if more := len(w.Queue) - shown; more > 0 {
		show(queuedSign.With(fmt.Sprint("+", more), 0), "%d more in the queue", more)
	}
	if w.Parked != model.NoRequest {
		view.Facts = append(view.Facts, fmt.Sprintf("request %d waits for the next iteration", w.Parked))
	}
	if c := w.Changes; c.Static != 0 || len(c.Mobile) > 0 {
		view.Facts = append(view.Facts, fmt.Sprintf("change counter: %d static, mobile by level %v", c.Static, c.Mobile))
	}
	if w.Exists && w.Parent == model.None {
		view.Signs = append(view.Signs, rootSign)
		show(issuedSign.With(fmt.Sprint("Issued ", w.Issued), 0), "Issued = %d of M = %d", w.Issued, t.run.Scenario.M)
	}
	return view
}

// ViewMessage implements trial.Viewable.
func (t *Trial) ViewMessage(message fmt.Stringer) (string, trial.Sign) {
	m := message.(dist.Message)
	agent := m.Agent()
	switch level, full := m.Bag(); {
	case full:
		return m.String(), bagSign.With(fmt.Sprint("L", level), colour(agent))
	case agent != model.NoRequest:
		return m.String(), agentSign.With(strconv.Itoa(int(agent)), colour(agent))
	case m.Rejects():
		return m.String(), rejectSign
	}
	return m.String(), messageSign
}

// ViewSerial implements trial.Serialized.
func (t *Trial) ViewSerial(v *invariants.Verdict, visit func(trial.Turn)) {
	s, order := t.run.Scenario, t.order
	if t.sequential() { // t.order stops short if a request met a case with no rule
		order = make([]int32, len(s.Requests))
		for i := range order {
			order[i] = int32(i)
		}
	} else if len(order) < len(s.Requests) {
		return
	}
	var (
		serial        reduce.Serial
		state         model.Snapshot
		before, after []dist.Whiteboard
	)
	leave := func(turn trial.Turn) {
		serial.Controller.Snapshot(&state)
		before, after = after, whiteboards(before, &state)
		turn.Changed, turn.Domains = map[model.NodeID]trial.NodeView{}, serial.Structure.Domains()
		for u := range after {
			if before == nil || !sameWhiteboard(&before[u], &after[u]) {
				turn.Changed[model.NodeID(u)] = t.view(after[u])
			}
		}
		visit(turn)
	}
	serial.Reset(s, t.span, t.run.Reading, v)
	leave(trial.Turn{At: model.None})
	for _, i := range order {
		var operations []model.Event
		trial.Protect(v, func() { operations = serial.Serve(i) })
		turn := trial.Turn{Name: s.Name(i), Colour: colour(i), Step: t.answeredAt[i], At: s.Requests[i].At, Serial: t.tell(operations)}
		if done := t.history.Operations(i); !t.sequential() && !slices.Equal(done, operations) {
			turn.Distributed = t.tell(done)
			v.Fail(reduce.Serializable, "%s differs", turn.Name)
		}
		if operations == nil { // even an answer is an operation, so it met a case with no rule
			turn.Serial = []string{"cannot be served"}
			visit(turn)
			return
		}
		leave(turn)
	}
}

func (t *Trial) tell(operations []model.Event) (lines []string) {
	for _, e := range operations {
		lines = append(lines, t.run.Scenario.Tell(e))
	}
	return lines
}

// whiteboards deals a snapshot out to its nodes, in the memory of list.
func whiteboards(list []dist.Whiteboard, s *model.Snapshot) []dist.Whiteboard {
	list = model.Reuse(list, len(s.Nodes))
	for v, place := range s.Nodes {
		w := &list[v]
		w.Exists, w.Parent, w.Rejecting = place.Parent != model.Absent, place.Parent, place.Rejecting
		if w.Holder, w.Parked = model.NoRequest, model.NoRequest; place.Parent == model.None {
			w.Issued = s.Issued
		}
	}
	for _, p := range s.Mobile {
		list[p.Node].Permits.Add(int(p.Level), 1)
	}
	for _, p := range s.Static {
		list[p.Node].Permits.Static = p.Permits
	}
	return list
}

// sameWhiteboard compares what a snapshot has.
func sameWhiteboard(a, b *dist.Whiteboard) bool {
	return a.Parent == b.Parent && a.Rejecting == b.Rejecting && a.Issued == b.Issued &&
		a.Permits.Static == b.Permits.Static && slices.Equal(a.Permits.Mobile, b.Permits.Mobile)
}
