package controller

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/turnstile/model"
)

// Result is the outcome of a scenario. Nodes have the ids of the scenario's file.
type Result struct {
	Controller model.Controller `json:"controller"`
	Answers    []model.Answer   `json:"answers"`
	Granted    int64            `json:"granted"`
	Issued     int64            `json:"issued"`
	// Mobile has a node and a level for each mobile package, and Static a node and its permits.
	Mobile [][2]int64 `json:"mobile"`
	Static [][2]int64 `json:"static"`
	// Moves and Edges, the non-tree ones, come from the serial execution, if there is one.
	Moves int64      `json:"moves"`
	Edges [][2]int64 `json:"edges"`
	*Distributed

	scenario *model.Scenario
	voids    []string
}

// Distributed is what a run on the distributed controller adds to a Result.
type Distributed struct {
	Messages   int64          `json:"messages"`
	ByKind     model.Messages `json:"messages_by_kind"`
	AnsweredAt []int64        `json:"answered_at"`
	Order      []int32        `json:"order"`
}

// Result implements trial.Trial. It returns a *Result.
func (t *Trial) Result() fmt.Stringer {
	s := t.run.Scenario
	if len(t.final.Nodes) == 0 && t.sequential() { // the run broke off
		t.serial.Controller.Snapshot(&t.final)
	} else if len(t.final.Nodes) == 0 {
		t.system.Snapshot(&t.final)
		t.sent = t.system.Messages()
	}
	r := &Result{Controller: s.Kind(), Answers: make([]model.Answer, len(s.Requests)), Issued: t.final.Issued,
		Mobile: [][2]int64{}, Static: [][2]int64{}, Edges: [][2]int64{}, scenario: s}
	for i := range r.Answers {
		if r.Answers[i] = t.history.Answer(i); r.Answers[i] == model.Granted {
			r.Granted++
		}
	}
	for _, p := range t.final.Mobile {
		r.Mobile = append(r.Mobile, [2]int64{s.ID(p.Node), int64(p.Level)})
	}
	for _, p := range t.final.Static {
		r.Static = append(r.Static, [2]int64{s.ID(p.Node), p.Permits})
	}
	if t.reduced {
		r.Moves = t.serial.Controller.Moves().Total()
		for _, e := range t.serial.Controller.Edges() {
			r.Edges = append(r.Edges, [2]int64{s.ID(e[0]), s.ID(e[1])})
		}
		r.explainVoids(t.order)
	}
	for _, pairs := range [][][2]int64{r.Mobile, r.Static, r.Edges} {
		slices.SortFunc(pairs, func(a, b [2]int64) int { return cmp.Or(cmp.Compare(a[0], b[0]), cmp.Compare(a[1], b[1])) })
	}
	if !t.sequential() {
		r.Distributed = &Distributed{t.sent.Total(), t.sent, append([]int64{}, t.answeredAt...), append([]int32{}, t.order...)}
	}
	return r
}

// explainVoids gives each void answer its reason. A typo in a node id would otherwise pass unseen.
func (r *Result) explainVoids(order []int32) {
	s := r.scenario
	fate := map[model.NodeID]int32{} // the last request to create or remove each node
	absence := func(v model.NodeID) string {
		i, known := fate[v]
		switch {
		case !known && int(v) >= len(s.Parents):
			return fmt.Sprintf("no request creates node %d", s.ID(v))
		case known && s.Requests[i].Op == model.Remove:
			return fmt.Sprintf("request %d removed node %d", i, s.ID(v))
		case known && r.Answers[i] != model.Granted:
			return fmt.Sprintf("request %d, which was to create node %d, was %s", i, s.ID(v), r.Answers[i])
		}
		return ""
	}
	for _, i := range order {
		q := s.Requests[i]
		if r.Answers[i] == model.Void {
			why := absence(q.At)
			if why == "" && q.Op == model.Remove {
				why = "only a leaf may be removed"
			} else if why == "" {
				why = cmp.Or(absence(q.Child), fmt.Sprintf("%d is not then a child of %d", s.ID(q.Child), s.ID(q.At)))
			}
			r.voids = append(r.voids, fmt.Sprintf("%s is void: %s", s.Name(i), why))
		}
		if q.Op.Creates() {
			fate[q.Node] = i
		} else if q.Op == model.Remove && r.Answers[i] == model.Granted {
			fate[q.At] = i
		}
	}
}

func (r *Result) String() string {
	var b strings.Builder
	var count [model.Void + 1]int
	for _, a := range r.Answers {
		count[a]++
	}
	s := r.scenario
	fmt.Fprintf(&b, "%s controller, M = %d, W = %d, on %s\n", r.Controller, s.M, s.W, model.Plural(len(s.Parents), "node"))
	fmt.Fprintf(&b, "%s: %d granted, %d rejected, %d void\n", model.Plural(len(r.Answers), "request"), r.Granted, count[model.Rejected], count[model.Void])
	fmt.Fprintf(&b, "%s issued, %d of them left in %d mobile and %s\n", model.Plural(r.Issued, "permit"), r.Issued-r.Granted, len(r.Mobile), model.Plural(len(r.Static), "static package"))
	for _, line := range r.voids {
		fmt.Fprintln(&b, line)
	}
	return b.String()
}
