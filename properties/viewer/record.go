package viewer

import (
	"encoding/binary"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"example.com/turnstile/dist/network"
	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
	"example.com/turnstile/properties"
	"example.com/turnstile/properties/trial"
)

// recordRun executes a run with every check. The violation of c's claim comes first, so the page opens there.
func recordRun(p *trial.Protocol, t trial.Trial, c *model.Counterexample) (*Trace, *properties.Story, error) {
	run := &c.Run
	if err := accepts(run); err != nil {
		return nil, nil, err
	}
	story := &properties.Story{Run: run}
	r := &recorder{Trial: t, Trace: newTrace(p, c), verdict: &story.Verdict, flying: map[uint32]int{}, steps: found{}, turns: found{}}
	r.cast(run)
	if r.camera, r.Described = t.(trial.Viewable); !r.Described {
		r.camera = &onlooker{Trial: t, recorder: r, links: map[model.NodeID][]trial.Link{}, known: map[[2]model.NodeID]bool{}}
	}
	trial.Execute(r, run, trial.Options{Watcher: r, Narrate: r.narrate}, r.verdict)
	if r.cut && !r.finished && r.now() >= MaxSteps {
		return nil, nil, tooLarge("steps", MaxSteps)
	}
	if !r.finished {
		trial.Protect(r.verdict, r.endStep)
	}
	trial.Protect(r.verdict, func() {
		story.Result = t.Result()
		r.Outcome = story.Result.String()
	})
	if s, ok := t.(trial.Serialized); ok {
		r.replay(s)
	}
	story.Lead(c.Claim)
	r.explain()
	r.place(r.input)
	return r.Trace, story, nil
}

func newTrace(p *trial.Protocol, c *model.Counterexample) *Trace {
	t := &Trace{Title: c.Protocol, Setting: properties.Setting(&c.Run, p.Outside), Note: c.Note, Steps: []step{{Message: never}}}
	if c.Reading != "" {
		t.Title += fmt.Sprintf(", with %s as written", c.Reading)
	}
	return t
}

// recorder stands between a trial and its execution, and watches its network.
type recorder struct {
	trial.Trial
	*Trace
	input   *model.Run // what the network runs on
	camera  trial.Viewable
	verdict *invariants.Verdict
	flying  map[uint32]int // the messages in flight, by stamp

	steps, turns found
	cut          bool // MaxSteps is less than the trial's own limit
	finished     bool
}

// found has the time at which each claim first failed.
type found map[string]int

func (f found) note(v *invariants.Verdict, time int) {
	for _, violation := range v.Violations[len(f):] {
		f[violation.Claim] = time
	}
}

func (r *recorder) now() int { return len(r.Steps) - 1 }

// cast names the nodes of the input.
func (r *recorder) cast(input *model.Run) {
	r.input, r.Names = input, make([]string, span(input))
	for v := range model.NodeID(len(r.Names)) {
		if input.Scenario != nil {
			r.Names[v] = strconv.FormatInt(input.Scenario.ID(v), 10)
		} else {
			r.Names[v] = input.Graph.Name(v)
		}
	}
	r.Execution = newFilm(r.Trace)
}

func (r *recorder) Start(run *model.Run, o trial.Options, v *invariants.Verdict) (network.Network, int64) {
	net, limit := r.Trial.Start(run, o, v)
	if staged, ok := r.Trial.(trial.Staged); ok {
		r.cast(staged.ViewRun())
	}
	for u := range model.NodeID(len(r.Names)) {
		r.Execution.shoot(0, u, r.camera.ViewNode(u))
	}
	r.cut = limit > MaxSteps
	return net, min(limit, MaxSteps)
}

// Finish looks at the nodes first, as a trial's second opinions may run them again.
func (r *recorder) Finish() {
	r.endStep()
	r.finished = true
	r.Trial.Finish()
}

func (r *recorder) Sent(h network.Header, m fmt.Stringer) {
	text, sign := r.camera.ViewMessage(m)
	if !r.Described && h.From == model.Environment {
		text = "an input" // its body may be blank, and the story says what it is
	}
	r.overhear(h.From, h.To)
	r.flying[h.Stamp] = len(r.Messages)
	r.Messages = append(r.Messages, message{h.From, h.To, r.now(), never, r.Texts.number(text), r.Signs.number(sign)})
}

func (r *recorder) Delivered(h network.Header, _ fmt.Stringer) {
	r.endStep()
	i := r.flying[h.Stamp]
	delete(r.flying, h.Stamp)
	r.Steps = append(r.Steps, step{Message: i})
	r.Messages[i].Delivered = r.now()
	r.overhear(h.To, h.From)
}

// overhear tells an onlooker that v uses a link.
func (r *recorder) overhear(v, peer model.NodeID) {
	if o, ok := r.camera.(*onlooker); ok && o.hear(v, peer) {
		r.Execution.shoot(r.now(), v, o.ViewNode(v))
	}
}

// endStep looks at the one node that the latest step can have changed.
func (r *recorder) endStep() {
	r.steps.note(r.verdict, r.now())
	if i := r.Steps[r.now()].Message; i != never {
		v := r.Messages[i].To
		r.Execution.shoot(r.now(), v, r.camera.ViewNode(v))
	}
}

func (r *recorder) narrate(line string) {
	s := &r.Steps[r.now()]
	s.Lines = append(s.Lines, r.Texts.number(line))
}

// replay records the serial order.
func (r *recorder) replay(s trial.Serialized) {
	var v invariants.Verdict
	latest := map[string]*domain{}
	trial.Protect(&v, func() {
		s.ViewSerial(&v, func(turn trial.Turn) {
			now := len(r.Turns)
			if now == 0 {
				r.Serial = newFilm(r.Trace)
			}
			for _, u := range slices.Sorted(maps.Keys(turn.Changed)) {
				r.Serial.shoot(now, u, turn.Changed[u])
			}
			r.follow(latest, turn.Domains, now)
			r.turns.note(&v, now)
			turn.Changed, turn.Domains = nil, nil
			r.Turns = append(r.Turns, turn)
		})
	})
	if r.Serial != nil && len(r.Messages) == 0 { // a sequential run: the turns tell all
		r.Execution, r.Steps[0].Lines = nil, nil
	}
}

// follow prolongs the domains that a turn left as they were, and begins the others.
func (r *recorder) follow(latest map[string]*domain, domains []invariants.Domain, now int) {
	var key []byte
	for _, d := range domains {
		key = binary.AppendVarint(binary.AppendVarint(append(key[:0], byte(d.Level)), int64(d.Deleted)), int64(d.Host))
		for _, v := range d.Nodes {
			key = binary.AppendVarint(key, int64(v))
		}
		kept := latest[string(key)]
		if kept == nil || kept.Until < now {
			kept = &domain{Host: d.Host, Level: d.Level, Nodes: d.Nodes, Deleted: d.Deleted, From: now}
			r.Domains, latest[string(key)] = append(r.Domains, kept), kept
		}
		kept.Until = now + 1
	}
}

// explain gives each violation its claim's statement and its moment: the end, if it has no other.
func (r *recorder) explain() {
	for _, v := range r.verdict.Violations {
		out := violation{Violation: v, Step: r.now(), Turn: never}
		if step, ok := r.steps[v.Claim]; ok {
			out.Step = step
		} else if turn, ok := r.turns[v.Claim]; ok {
			out.Step, out.Turn = never, turn
		}
		for _, c := range invariants.Claims() {
			if c.ID == v.Claim {
				out.Statement = c.Statement
			}
		}
		r.Violations = append(r.Violations, out)
	}
}
