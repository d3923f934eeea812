// Package election puts Mega-Merger and Yo-Yo under their checkers, generates their graphs, and
// joins them to the controller as the whole system.
//
// It may import the engines, the checkers, the reduction and properties/trial, but not package
// properties, which registers it.
package election

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"example.com/turnstile/dist/megamerger"
	"example.com/turnstile/dist/network"
	"example.com/turnstile/dist/ports"
	"example.com/turnstile/dist/yoyo"
	"example.com/turnstile/invariants"
	check "example.com/turnstile/invariants/election"
	"example.com/turnstile/model"
	"example.com/turnstile/properties/trial"
)

// The elections.
var (
	MegaMerger = &trial.Protocol{
		Name:     "mega-merger",
		Readings: []model.Reading{model.G1, model.G2, model.G3, model.G5, model.G6},
		Marks:    slices.Concat(check.MegaMergerMarks, check.MegaMergerReorderMarks),
		Generate: generate, Validate: validate,
		New: func() trial.Trial { return new(megaMergerTrial) },
	}
	YoYo = &trial.Protocol{
		Name:     "yo-yo",
		Readings: []model.Reading{model.Y1, model.Y2, model.Y3, model.Y4},
		Marks:    slices.Concat(check.YoYoMarks, check.PruningMarks, check.YoYoReorderMarks),
		Generate: generate, Validate: validate,
		New: func() trial.Trial { return new(yoYoTrial) },
	}
	// UnprunedYoYo never ends by itself. The harness stops it when one source should be left.
	UnprunedYoYo = &trial.Protocol{
		Name:     "yo-yo-unpruned",
		Readings: []model.Reading{model.Y3},
		Marks:    slices.Concat(check.YoYoMarks, check.YoYoReorderMarks),
		Generate: generate, Validate: validate,
		New: func() trial.Trial { return &yoYoTrial{stopped: true} },
	}
)

// gonumEdges is the size up to which gonum's forest is computed as a second opinion.
const gonumEdges = 50_000

// stage is what the elections' trials share.
type stage[M fmt.Stringer] struct {
	run     *model.Run
	options trial.Options
	sorted  []model.Edge
	roads   []model.Edge
	asleep  []bool
	table   ports.Table
	spans   []ports.Span
	net     network.Net[M]
}

// open wires the nodes of run, posts their wake-ups, and returns the roads.
func (s *stage[M]) open(run *model.Run, o trial.Options, nodes network.Receiver[M], wakeUp *M) []model.Edge {
	g := run.Graph
	roads := g.Roads(&s.sorted)
	s.run, s.options, s.roads, s.asleep = run, o, roads, model.Reuse(s.asleep, g.Nodes)
	s.table.Reset(g.Nodes, roads)
	s.net.Reset(s.table.Links(), nodes, o.Network(run))
	for _, v := range run.Asleep {
		s.asleep[v] = true
	}
	for v := range model.NodeID(g.Nodes) {
		if !s.asleep[v] {
			s.net.Post(s.table.Alarm(v), v, wakeUp)
		}
	}
	return roads
}

// observer is what the nodes tell their events to.
func (s *stage[M]) observer(outcome *check.Outcome, checker model.ElectionObserver) model.ElectionObserver {
	narrate := s.options.Narrate
	if narrate == nil && s.run.Schedule.Scheduler != model.Goroutines {
		return checker
	}
	return observerFunc(network.Guard(&s.net, func(e model.ElectionEvent) {
		if narrate != nil && !e.Act.IsMessage() {
			narrate(outcome.Describe(e))
		}
		checker.Observe(e)
	}))
}

type observerFunc func(model.ElectionEvent)

func (f observerFunc) Observe(e model.ElectionEvent) { f(e) }

// warm reads the wiring of nodes that are about to receive, and leaves their ports in spans.
func (s *stage[M]) warm(nodes []model.NodeID) (sum int32) {
	s.spans, sum = s.table.Warm(nodes, s.spans[:0])
	for _, span := range s.spans {
		sum += s.net.Touch(span.First.Link()) + s.net.Touch(span.Last.Link())
	}
	return sum
}

// limit is well above either election's bound on messages, so that a run over the bound still ends
// and is reported as such.
func (s *stage[M]) limit() int64 {
	n := s.table.Nodes()
	return 4 * int64(s.table.Ports()+5*n) * int64(bits.Len(uint(n))+2)
}

type megaMergerTrial struct {
	stage[megamerger.Message]
	nodes   megamerger.Election
	checker check.MegaMerger
}

func (t *megaMergerTrial) Start(run *model.Run, o trial.Options, v *invariants.Verdict) (network.Network, int64) {
	roads := t.open(run, o, &t.nodes, &megamerger.WakeUp)
	t.checker.Reset(run.Graph, roads, run.Reading, v)
	t.nodes.Reset(&t.table, run.Reading, t.observer(&t.checker.Outcome, &t.checker))
	t.net.Warm(func(nodes []model.NodeID) int32 {
		sum := t.warm(nodes)
		return sum + t.nodes.Warm(nodes, t.spans) + t.checker.Warm(nodes)
	})
	return &t.net, t.limit()
}

func (t *megaMergerTrial) Finish() {
	waits := t.nodes.Waits()
	t.checker.Finish(waits, t.net.Messages())
	if now, timed := t.net.Time(); timed && len(t.run.Asleep) == 0 {
		t.checker.Took(now - 1) // the wake-ups take up to one unit to arrive
	}
	if len(waits) == 0 && !t.options.Sampled && len(t.run.Graph.Edges) <= gonumEdges {
		t.checker.CompareWithGonum()
	}
}

func (t *megaMergerTrial) Result() fmt.Stringer {
	r := t.result(MegaMerger.Name, &t.checker.Outcome)
	r.MaxLevel, r.Weight = t.checker.MaxLevel(), weigh(r.Tree)
	return r
}

type yoYoTrial struct {
	stage[yoyo.Message]
	stopped bool
	rules   yoyo.Rules
	nodes   yoyo.Election
	checker check.YoYo
}

func (t *yoYoTrial) Start(run *model.Run, o trial.Options, v *invariants.Verdict) (network.Network, int64) {
	roads := t.open(run, o, &t.nodes, &yoyo.WakeUp)
	t.net.Reserve(t.table.Ports()) // most links carry Hello at once
	t.checker.Reset(run.Graph, roads, run.Reading, v)
	t.rules = yoyo.Rules{Reading: run.Reading, Unpruned: t.stopped || run.Reading == model.Y1}
	if t.stopped {
		t.rules.Stop = t.checker.Allowance() + 1
	}
	t.nodes.Reset(&t.table, t.rules, t.observer(&t.checker.Outcome, &t.checker))
	t.net.Warm(func(nodes []model.NodeID) int32 {
		sum := t.warm(nodes)
		return sum + t.nodes.Warm(nodes, t.spans)
	})
	return &t.net, t.limit()
}

func (t *yoYoTrial) Finish() { t.checker.Finish(t.nodes.Waits(), t.net.Messages(), t.rules.Stop) }

func (t *yoYoTrial) Result() fmt.Stringer {
	r := t.result(YoYo.Name, &t.checker.Outcome)
	if t.stopped {
		r.Algorithm = UnprunedYoYo.Name
	}
	r.Iterations = t.checker.Iterations()
	return r
}

func validate(run *model.Run) error {
	if run.Scenario != nil {
		return errors.New("an election runs on a graph, with no scenario")
	}
	return validateGraph(run)
}

func validateGraph(run *model.Run) error {
	g := run.Graph
	if g == nil {
		return errors.New("an election needs a graph")
	}
	for _, v := range run.Asleep {
		if v < 0 || int(v) >= g.Nodes {
			return fmt.Errorf("asleep has node %d: nodes run from 0 to %d", v, g.Nodes-1)
		}
	}
	if v := unwoken(run); v != model.None {
		return fmt.Errorf("nobody wakes in the component of node %s", g.Name(v))
	}
	return nil
}

// unwoken is a node whose whole component is asleep, or None.
func unwoken(run *model.Run) model.NodeID {
	if len(run.Asleep) == 0 {
		return model.None
	}
	n, component := run.Graph.Nodes, check.Components(run.Graph)
	asleep, woken := make([]bool, n), make([]bool, n)
	for _, v := range run.Asleep {
		asleep[v] = true
	}
	for v, c := range component {
		woken[c] = woken[c] || !asleep[v]
	}
	for _, v := range run.Asleep {
		if !woken[component[v]] {
			return v
		}
	}
	return model.None
}
