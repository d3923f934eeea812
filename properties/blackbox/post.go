package blackbox

import (
	"fmt"
	"path/filepath"
	"runtime"
	"strings"

	"example.com/turnstile/dist/network"
	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
	"example.com/turnstile/properties/trial"
)

var withinBound = invariants.NewClaim("cost", "your Bound", "A run takes no more messages than the bound that its author gives.")

// letter is a user's message or, from the environment, a request or a wake-up.
type letter[M any] struct {
	body    M
	request int32
}

func (l letter[M]) String() string { return fmt.Sprintf("%+v", l.body) }

// post is the network of either kind of trial. It has a link for each pair of nodes that talk.
type post[M any] struct {
	network.Net[letter[M]]
	links   map[[2]model.NodeID]network.Link
	hops    int64
	bound   int64 // -1 if there is none
	verdict *invariants.Verdict
	narrate func(line string)
}

func (p *post[M]) open(run *model.Run, nodes int, o trial.Options, v *invariants.Verdict, deliver func(from, to model.NodeID, l letter[M])) {
	p.links, p.hops, p.bound, p.verdict, p.narrate = map[[2]model.NodeID]network.Link{}, 0, -1, v, o.Narrate
	// Link v brings the environment's inputs to v.
	p.Reset(nodes, network.ReceiverFunc[letter[M]](func(_ *network.Net[letter[M]], e *network.Envelope[letter[M]]) {
		defer p.locatePanic()
		deliver(e.From, e.To, e.Msg)
	}), o.Network(run))
}

func (p *post[M]) input(to model.NodeID, request int32) {
	p.Post(network.Link(to), to, &letter[M]{request: request})
}

func (p *post[M]) send(from, to model.NodeID, hops int64, m M) {
	link, ok := p.links[[2]model.NodeID{from, to}]
	if !ok {
		link = p.AddLink()
		p.links[[2]model.NodeID{from, to}] = link
	}
	p.hops += hops
	p.SendFrom(link, from, to, &letter[M]{body: m})
}

// Messages counts a message once for each edge that it crosses.
func (p *post[M]) Messages() int64 { return p.hops }

// limit raises the usual limit on steps so far that a run within the user's bound never meets it.
func (p *post[M]) limit(usual int64) int64 { return model.Sum(usual, max(p.bound, 0)) }

func (p *post[M]) checkCost() {
	if p.bound >= 0 {
		p.verdict.Bound(withinBound, "messages", p.hops, p.bound)
	}
}

func (p *post[M]) tellDelivery(from, to model.NodeID, l letter[M]) {
	if p.narrate != nil {
		p.narrate(fmt.Sprintf("%d receives %v from %d", to, l, from))
	}
}

// Result implements trial.Trial.
func (p *post[M]) Result() fmt.Stringer { return result{p.hops} }

type result struct {
	Messages int64 `json:"messages"`
}

func (r result) String() string { return fmt.Sprintln(r.Messages, "messages") }

// locatePanic adds to a panic the line of the user's code that raised it, when a run is told.
func (p *post[M]) locatePanic() {
	if p.narrate == nil {
		return
	}
	cause := recover()
	if cause == nil {
		return
	}
	callers := make([]uintptr, 32)
	frames := runtime.CallersFrames(callers[:runtime.Callers(2, callers)])
	for {
		f, more := frames.Next()
		if !more || !strings.HasPrefix(f.Function, "runtime.") && !strings.Contains(f.Function, "/properties/blackbox.") {
			panic(fmt.Sprintf("panic at %s:%d: %v", filepath.Base(f.File), f.Line, cause))
		}
	}
}

// validateSchedule refuses goroutines, under which the harness could not change the tree in one step.
func validateSchedule(run *model.Run) error {
	if run.Schedule.Scheduler == model.Goroutines {
		return fmt.Errorf("the %s scheduler is only for the built-in protocols", model.Goroutines)
	}
	return nil
}
