package controller

import (
	"example.com/turnstile/dist"
	"example.com/turnstile/dist/network"
	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
	"example.com/turnstile/properties/trial"
	"example.com/turnstile/reduce"
)

// Trial runs a scenario on the distributed controller, reduces the execution, and checks every claim.
type Trial struct {
	// Application, if set, runs on top of the distributed controller, and Also is told its events.
	Application dist.Application
	Also        func(model.Event)

	run     *model.Run
	options trial.Options
	verdict *invariants.Verdict
	span    int

	system  dist.System
	net     network.Network
	observe func(model.Event)
	answers invariants.Answers
	locks   invariants.Locks
	sizes   invariants.Sizes
	history reduce.History
	serial  reduce.Serial
	rerun   *reduce.Rerun

	explored system

	answeredAt []int64
	order      []int32
	final      model.Snapshot
	sent       model.Messages
	reduced    bool
}

// Start implements trial.Trial.
func (t *Trial) Start(run *model.Run, o trial.Options, v *invariants.Verdict) (network.Network, int64) {
	s := run.Scenario
	t.run, t.options, t.verdict, t.span = run, o, v, s.Span()
	t.answeredAt, t.order, t.sent, t.reduced = model.Reuse(t.answeredAt, len(s.Requests)), t.order[:0], model.Messages{}, false
	t.final.Reset(t.span, 0)
	t.answers.Reset(s, v)
	t.history.Reset(s, t.span)
	if t.sequential() {
		return new(network.Net[dist.Message]), 0 // no message is ever sent
	}
	if t.observe == nil {
		t.observe = t.checker()
	}
	observe := t.observe
	if rest := observe; o.Narrate != nil {
		observe = func(e model.Event) { t.narrate(e); rest(e) }
	}
	if rest := observe; o.Exchange != nil {
		observe = func(e model.Event) { t.exchange(e); rest(e) }
	}
	if rest := observe; t.Also != nil {
		observe = func(e model.Event) { rest(e); t.Also(e) }
	}
	var meter dist.Meter
	if rest := observe; t.metered() {
		t.sizes.Reset(s, t.span, run.Reading, v)
		meter, observe = &t.sizes, func(e model.Event) { rest(e); t.sizes.Observe(e) }
	}
	t.locks.Reset(s, t.span, v)
	t.system.Reset(s, dist.Options{Network: o.Network(run), Reading: run.Reading, Observe: observe, Application: t.Application, Meter: meter})
	t.net = t.system.Network()
	return t.net, t.system.StepLimit()
}

// System is the distributed controller of the run that has been started.
func (t *Trial) System() *dist.System { return &t.system }

// Serial gives the serial order of a finished run, and the checker that followed it. That is nil
// if the reduction failed.
func (t *Trial) Serial() ([]int32, *invariants.Structure) {
	if !t.reduced {
		return nil, nil
	}
	return t.order, &t.serial.Structure
}

// metered tells whether sizes are measured, which takes longer than the run itself.
func (t *Trial) metered() bool { return !t.options.Sampled || aboutSizes(t.run.Reading) }

func (t *Trial) sequential() bool { return t.run.Sequential || IsSequential(t.run.Reading) }

// checker takes every event. Most are about locks, and go no further than this closure.
func (t *Trial) checker() func(model.Event) {
	return func(e model.Event) {
		switch e.Kind {
		case model.Locked:
			t.locks.Lock(e.Node, e.Request)
		case model.Unlocked:
			t.locks.Unlock(e.Node, e.Request)
		default:
			t.check(e)
		}
	}
}

func (t *Trial) check(e model.Event) {
	switch e.Kind {
	case model.Arrived:
		if t.answers.Observe(e); !t.options.Sampled && t.net.Quiet() {
			t.history.Quiet(t.system.Snapshot)
		}
	case model.Answered:
		t.answeredAt[e.Request] = t.net.Steps()
		t.answers.Observe(e)
		fallthrough
	default:
		t.locks.Observe(e)
		t.history.Observe(e)
	}
}

// Finish implements trial.Trial.
func (t *Trial) Finish() {
	if t.sequential() {
		t.runSequentially()
		return
	}
	t.system.Snapshot(&t.final)
	if t.sent = t.system.Messages(); t.metered() {
		t.sizes.Finish()
	}
	if t.locks.Finish(&t.final); !t.answers.Complete() {
		return
	}
	t.order = t.history.Order(t.order, t.run.Reading)
	t.answers.KeepsRealTime(t.order)
	t.serial.Reset(t.run.Scenario, t.span, t.run.Reading, t.verdict)
	if t.reduced = t.serial.Match(&t.history, t.order, &t.final); !t.reduced {
		reduce.CheckSomeOrder(&t.history, &t.final, t.verdict)
		if s := t.run.Scenario; s.Psi == 0 && s.Phi == 0 { // other constants' waste needs the serial execution
			t.answers.Live(s.W)
		}
		return
	}
	t.answers.Live(t.serial.Structure.Waste())
	t.serial.Structure.CheckMessages(t.sent, t.serial.Controller.Moves())
	if !t.options.Sampled {
		if t.rerun == nil {
			t.rerun = new(reduce.Rerun)
		}
		t.rerun.Check(&t.system, &t.serial, t.order, t.run.Reading, &t.final, t.sent)
	}
}

func (t *Trial) runSequentially() {
	s := t.run.Scenario
	t.serial.Reset(s, t.span, t.run.Reading, t.verdict)
	for i := range int32(len(s.Requests)) {
		if t.options.Narrate != nil {
			t.narrate(model.Event{What: model.What{Kind: model.Arrived}, Request: i})
		}
		t.exchange(model.Event{What: model.What{Kind: model.Arrived}, Request: i})
		for _, e := range t.serial.Serve(i) {
			t.exchange(e)
			if t.options.Narrate != nil {
				t.narrate(e)
			}
			t.answers.Observe(e)
			t.history.Observe(e)
		}
		t.order = append(t.order, i)
	}
	t.serial.Finish()
	t.serial.Controller.Snapshot(&t.final)
	t.answers.Complete()
	t.answers.Live(t.serial.Structure.Waste())
	t.reduced = true
}

func (t *Trial) exchange(e model.Event) {
	if t.options.Exchange != nil && (e.Kind == model.Arrived || e.Kind == model.Answered) {
		t.options.Exchange(e)
	}
}

// narrate leaves out the routine of locks and ports.
func (t *Trial) narrate(e model.Event) {
	switch s := t.run.Scenario; {
	case e.Kind == model.Locked || e.Kind == model.Unlocked || e.Kind == model.Adopted:
	case e.Request == model.NoRequest:
		t.options.Narrate(s.Tell(e))
	default:
		t.options.Narrate(s.Name(e.Request) + ": " + s.Tell(e))
	}
}
