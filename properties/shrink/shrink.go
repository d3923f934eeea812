// Package shrink cuts a failing run down, input and schedule together, with its claim pinned.
// It serves every protocol, and its result depends on its arguments alone.
//
// It imports model, invariants and properties/trial.
package shrink

import (
	"context"
	"math/rand/v2"

	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
	"example.com/turnstile/properties/trial"
)

// Effort is counted in steps of the network and not in time, so that the result can be repeated.
const (
	totalEffort  = 40_000_000 // beyond enoughRuns of the input
	enoughRuns   = 400
	passAttempts = 256 // shared among the blocks of one size
	runOverhead  = 8   // steps charged for each node, edge and request of a run
)

type shrinker struct {
	ctx      context.Context
	protocol *trial.Protocol
	trial    trial.Trial
	claim    string
	sampled  bool
	verdict  invariants.Verdict
	*rand.Rand

	best    *model.Run // fails, and replays from its choices
	cost    int64      // of the latest run
	effort  int64      // left
	retries int64      // the effort that any cut may spend on fresh schedules
	bonus   int        // the further attempts that this cut has earned by its size
}

// Run returns a small run that breaks the same claim, with a replay schedule. It returns run itself
// if the failure cannot be repeated. If ctx ends, it returns the smallest so far.
func Run(ctx context.Context, p *trial.Protocol, run *model.Run, claim string) *model.Run {
	s := start(ctx, p, run, claim)
	if s.best == nil {
		return run
	}
	// A cut disturbs the recorded schedule, so each round looks harder for another that fails.
	for _, s.retries = range []int64{0, 10_000, 100_000} {
		for s.cutScenario() || s.cutGraph() {
		}
	}
	s.effort = max(s.effort, totalEffort/4)
	if s.best.Scenario != nil {
		s.edit(nil, func(run *model.Run) { run.Scenario.Psi, run.Scenario.Phi = 0, 0 })
	}
	s.simplifySchedule()
	return s.best
}

// Schedule is Run with the input left as it is.
func Schedule(ctx context.Context, p *trial.Protocol, run *model.Run, claim string) *model.Run {
	s := start(ctx, p, run, claim)
	if s.best == nil {
		return run
	}
	s.simplifySchedule()
	return s.best
}

func start(ctx context.Context, p *trial.Protocol, run *model.Run, claim string) *shrinker {
	s := &shrinker{ctx: ctx, protocol: p, trial: p.New(), claim: claim, Rand: rand.New(rand.NewPCG(1, 2)), effort: totalEffort, retries: 1_000_000}
	first := run.Clone()
	if first.Schedule.Scheduler == model.Goroutines {
		first.Schedule.Scheduler = model.Random
	}
	s.sampled = true // the second opinions are dear, so they run only if the claim is theirs
	s.sampled = s.fails(first)
	s.effort += enoughRuns * s.cost
	s.try(first, nil)
	return s
}

func (s *shrinker) spent() bool { return s.effort <= 0 || s.ctx.Err() != nil }

func (s *shrinker) fails(run *model.Run) bool {
	s.execute(run, false)
	return s.verdict.Breaks(s.claim)
}

func (s *shrinker) execute(run *model.Run, record bool) (all, nonDefault []model.Choice) {
	nodes, requests := run.Size()
	if s.cost = runOverhead * int64(1+nodes+requests); run.Graph != nil {
		s.cost += runOverhead * int64(len(run.Graph.Edges))
	}
	if net := trial.Execute(s.trial, run, trial.Options{Sampled: s.sampled, Record: record}, &s.verdict); net != nil {
		s.cost += net.Steps()
		all, nonDefault = net.Recording()
	}
	s.effort -= s.cost
	return all, nonDefault
}

// try keeps run if it fails under its own schedule or under a fresh one. vary, if set, makes a
// random change to some of the fresh attempts.
func (s *shrinker) try(run *model.Run, vary func(*model.Run)) bool {
	if s.best != nil && s.spent() || s.protocol.Accepts(run) != nil {
		return false
	}
	attempt := run
	for stop, bonus := s.effort-s.retries, s.bonus; !s.fails(attempt); bonus-- {
		if s.effort <= stop && bonus <= 0 || s.spent() {
			return false
		}
		if attempt = run; vary != nil && s.IntN(4) != 0 {
			attempt = run.Clone()
			if vary(attempt); s.protocol.Accepts(attempt) != nil {
				attempt = run
			}
		}
		attempt.Schedule = model.Schedule{Scheduler: model.Seeded[s.IntN(len(model.Seeded))], Seed: s.Uint64(), Reorder: run.Schedule.Reorder}
	}
	// With no step numbers, the choices after a cut stay in step with what is left.
	all, _ := s.execute(attempt, true)
	for i := range all {
		all[i].Step = 0
	}
	attempt.Schedule = model.Schedule{Scheduler: model.Replay, Reorder: run.Schedule.Reorder, Choices: all}
	s.best = attempt
	return true
}

// cutBlocks offers cut ever shorter ranges of a list, whose length it asks for anew after each.
func (s *shrinker) cutBlocks(length func() int, cut func(from, to int) bool) (progress bool) {
	for size := length(); size > 0; size /= 2 {
		for to := length(); to > 0 && !s.spent(); to = min(to-size, length()) {
			from := max(to-size, 0)
			if s.bonus = 0; to-from < length() { // nothing at all seldom fails
				s.bonus = passAttempts * (to - from) / length()
			}
			progress = cut(from, to) || progress
		}
	}
	s.bonus = 0
	return progress
}

// renameChoices follows a renumbering of the nodes, and drops the choices of nodes that are gone.
func renameChoices(run *model.Run, name func(model.NodeID) model.NodeID) {
	kept := run.Schedule.Choices[:0]
	for _, c := range run.Schedule.Choices {
		input := c.From == model.Environment
		if c.To = name(c.To); !input {
			c.From = name(c.From)
		}
		if c.To != model.None && c.From != c.To && (input || c.From != model.None) {
			kept = append(kept, c)
		}
	}
	run.Schedule.Choices = kept
}
