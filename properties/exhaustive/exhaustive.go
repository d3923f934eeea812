// Package exhaustive checks every schedule of a run, and sweeps over every small run.
//
// The search is dist/explore's. The path to each final state is then run again from the start, on
// the simulator's own network and trial, and it is that run which is reduced and judged.
//
// It imports model, dist/explore, dist/network, invariants and the other packages of properties.
package exhaustive

import (
	"context"
	"errors"
	"fmt"

	"example.com/turnstile/dist/explore"
	"example.com/turnstile/dist/network"
	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
	"example.com/turnstile/properties/trial"
)

// maxSize is far past any search that ends. It keeps the work between two looks at the limits small.
const maxSize = 200_000

// Case is an input whose schedules are searched.
type Case struct {
	Protocol *trial.Protocol
	// Run gives the input and the reading. Of its schedule only Reorder counts.
	Run *model.Run
	// Warm is how many of a scenario's first requests are served one at a time, before the others race.
	Warm int
}

// Explore checks every schedule of c, until one fails or ctx ends.
func Explore(ctx context.Context, c Case) (*Outcome, error) {
	o := new(Outcome)
	return o, new(explorer).explore(ctx, c, o)
}

// explorer searches one case after another.
type explorer struct {
	search explore.Search
	// unreduced turns the partial-order reduction off, and judged sees each final state. Tests set them.
	unreduced bool
	judged    func(trial.Trial, *invariants.Verdict)

	protocol *trial.Protocol
	opened   trial.Explorable
	watched  invariants.Verdict

	run      model.Run
	replayed trial.Trial
	verdict  invariants.Verdict
}

var errAstray = errors.New("the explorer and the simulator disagree about a schedule: the protocol has state that is not saved")

// explore adds the search of c to o.
func (x *explorer) explore(ctx context.Context, c Case, o *Outcome) error {
	prelude, err := x.prepare(c)
	if err != nil {
		return err
	}
	x.watched.Reset()
	system, end := x.opened.Open(&x.run, &x.search.Journal, &x.watched), explore.Found
	_, limit := x.replayed.Start(&x.run, trial.Options{}, &x.verdict)
	trial.Protect(&x.watched, func() {
		end = x.search.Run(ctx, system, explore.Options{
			Reorder: x.run.Schedule.Reorder, Prelude: prelude, Unreduced: x.unreduced, Limit: limit, Failed: x.watched.Failed,
			Final: func() bool {
				if _, exact := x.replay(false); !exact || x.verdict.Failed() {
					return false
				}
				if o.note(x.verdict.Costs, x.verdict.Marks); x.judged != nil {
					x.judged(x.replayed, &x.verdict)
				}
				return true
			},
		})
	})
	o.Counts.Add(x.search.Counts())
	switch end {
	case explore.Complete:
		o.Cases++
	case explore.Stopped:
		o.Stopped = true
	case explore.Found:
		o.Failure, err = x.failure()
	}
	return err
}

func (x *explorer) prepare(c Case) (prelude []model.NodeID, err error) {
	if x.protocol != c.Protocol {
		opened, ok := c.Protocol.New().(trial.Explorable)
		if !ok {
			return nil, fmt.Errorf("the %s protocol cannot save its state, so its schedules cannot be explored; fuzz it instead", c.Protocol.Name)
		}
		x.protocol, x.opened, x.replayed = c.Protocol, opened, c.Protocol.New()
	}
	x.run = *c.Run
	x.run.Protocol, x.run.Schedule = c.Protocol.Name, model.Schedule{Reorder: c.Run.Schedule.Reorder}
	nodes, requests := x.run.Size()
	if size := nodes + requests; size > maxSize || x.run.Graph != nil && size+len(x.run.Graph.Edges) > maxSize {
		return nil, fmt.Errorf("the explorer takes at most %d nodes, edges and requests in all; fuzz a larger input instead", maxSize)
	} else if c.Warm < 0 || c.Warm > requests {
		return nil, fmt.Errorf("the warm-up is %d requests: it must be from 0 to %d", c.Warm, requests)
	}
	for i := range c.Warm {
		prelude = append(prelude, x.run.Scenario.Requests[i].At)
	}
	return prelude, c.Protocol.Accepts(&x.run)
}

// replay follows the search's path on the simulator, runs on to the end, and makes every check.
// It tells whether the path was the whole run.
func (x *explorer) replay(record bool) (net network.Network, exact bool) {
	x.verdict.Reset()
	trial.Protect(&x.verdict, func() {
		var limit int64
		net, limit = x.replayed.Start(&x.run, trial.Options{Record: record}, &x.verdict)
		for p := range x.search.Path {
			i := net.Find(p)
			if i < 0 {
				return
			}
			net.Deliver(i)
		}
		exact = net.Ready() == 0
		trial.Conclude(x.replayed, net, limit, &x.verdict)
	})
	return net, exact
}

// failure turns the search's path into a run that fails by itself.
func (x *explorer) failure() (*Failure, error) {
	net, _ := x.replay(true)
	if !x.verdict.Failed() {
		return nil, errAstray
	}
	run := x.run.Clone()
	run.Schedule.Scheduler = model.Replay
	run.Schedule.Choices, _ = net.Recording()
	return &Failure{x.protocol, run, x.verdict.Violations[0].Claim}, nil
}
