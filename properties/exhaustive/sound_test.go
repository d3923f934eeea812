package exhaustive

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
	"example.com/turnstile/properties/controller"
	"example.com/turnstile/properties/election"
	"example.com/turnstile/properties/trial"
)

// outcomes is a set of finished runs, each with its result, its serial order and its costs.
type outcomes map[string]bool

func (o outcomes) add(t trial.Trial, v *invariants.Verdict) {
	result := t.Result()
	if r, ok := result.(*controller.Result); ok {
		r.AnsweredAt = nil // it counts steps that have nothing to do with the request
	}
	text, _ := json.Marshal(result)
	// Sizes in bits are a second opinion, which merging does not preserve.
	costs := slices.DeleteFunc(slices.Clone(v.Costs), func(c invariants.Cost) bool {
		return c.Claim == invariants.MessageBits.ID || c.Claim == invariants.MemoryBits.ID
	})
	o[fmt.Sprint(string(text), costs, v.Violations)] = true
}

func (o outcomes) sorted() []string { return slices.Sorted(maps.Keys(o)) }

func explored(t *testing.T, c Case, unreduced bool) (outcomes, *Outcome) {
	t.Helper()
	found, o := outcomes{}, new(Outcome)
	x := &explorer{unreduced: unreduced, judged: found.add}
	if err := x.explore(t.Context(), c, o); err != nil || !o.Complete() {
		t.Fatal(err, x.verdict.Violations)
	}
	return found, o
}

// plain runs every schedule from the start on the simulator. It saves, merges and skips nothing.
// It gives up, and returns nothing, after so many runs.
func plain(c Case, most int) (found outcomes, runs int) {
	var (
		under, v     = c.Protocol.New(), new(invariants.Verdict)
		picks, ready []int
	)
	for found = (outcomes{}); runs < most; {
		v.Reset()
		net, _ := under.Start(c.Run, trial.Options{Sampled: true}, v)
		for i := 0; net.Ready() > 0; i++ {
			if i == len(picks) {
				picks, ready = append(picks, 0), append(ready[:i], net.Ready())
			}
			net.Deliver(picks[i])
		}
		under.Finish()
		found.add(under, v)
		runs++
		for len(picks) > 0 && picks[len(picks)-1]+1 == ready[len(picks)-1] {
			picks = picks[:len(picks)-1]
		}
		if len(picks) == 0 {
			return found, runs
		}
		picks[len(picks)-1]++
	}
	return nil, runs
}

func TestOutcomesEqualThoseOfAPlainSearch(t *testing.T) {
	cases := slices.Collect(scenarios(trees(2), 2, func(model.NodeID) (list []setting) {
		for _, kind := range model.Controllers {
			list = append(list, setting{kind, 1, 1, nil}, setting{kind, 2, 2, nil})
		}
		return list
	}))
	for _, p := range []*trial.Protocol{election.MegaMerger, election.YoYo, election.UnprunedYoYo} {
		for _, run := range []*model.Run{
			{Graph: weighed(2, []pair{{0, 1}})},
			{Graph: weighed(2, []pair{{0, 1}}), Schedule: model.Schedule{Reorder: true}},
			{Graph: weighed(3, []pair{{0, 1}, {1, 2}}), Asleep: []model.NodeID{0, 1}},
		} {
			cases = append(cases, Case{Protocol: p, Run: run})
		}
	}
	var compared, racy, schedules int
	for _, c := range cases {
		want, runs := plain(c, 2000)
		if want == nil {
			continue
		}
		got, _ := explored(t, c, false)
		if diff := cmp.Diff(want.sorted(), got.sorted()); diff != "" {
			t.Fatalf("%s on %+v %+v (-plain +explorer):\n%s", c.Protocol.Name, c.Run.Scenario, c.Run.Graph, diff)
		}
		compared, racy, schedules = compared+1, racy+min(len(want)-1, 1), schedules+runs
	}
	if t.Logf("%d of %d cases, %d with several outcomes, %d schedules", compared, len(cases), racy, schedules); compared < len(cases)*3/4 || racy < 50 {
		t.Error("too few cases were compared")
	}
}

// slice takes some cases from all over a sweep.
func slice(s *Sweep, every, most int) (cases []Case) {
	i := 0
	for c := range s.Cases {
		if i++; i%every == 0 {
			if cases = append(cases, c); len(cases) == most {
				break
			}
		}
	}
	return cases
}

// On cases too large for a plain search, the reduction is compared with merging alone, and merging
// with runs of the simulator.
func TestLargerCasesLoseNoOutcome(t *testing.T) {
	for _, c := range slices.Concat(slice(sweep("iterations"), 2503, 40), slice(sweep("trees"), 3001, 40),
		slice(sweep("mega-merger-4"), 149, 12), slice(sweep("yo-yo-4"), 149, 6)) {
		c.Warm, c.Run.Schedule.Reorder = 0, c.Run.Graph != nil && len(c.Run.Graph.Edges) < 5
		got, reduced := explored(t, c, false)
		want, full := explored(t, c, true)
		if reduced.Finals != full.Finals || !maps.Equal(want, got) {
			t.Fatalf("%s on %+v %+v: %+v with the reduction, %+v without", c.Protocol.Name, c.Run.Scenario, c.Run.Graph, reduced.Counts, full.Counts)
		}
		under, v := c.Protocol.New(), new(invariants.Verdict)
		for seed := range 100 {
			c.Run.Schedule.Scheduler, c.Run.Schedule.Seed = []model.Scheduler{model.Random, model.PCT, model.Burst, model.Trickle}[seed%4], uint64(seed)
			trial.Execute(under, c.Run, trial.Options{}, v)
			if want.add(under, v); len(want) != len(got) {
				t.Fatalf("%s on %+v %+v: the explorer misses %+v", c.Protocol.Name, c.Run.Scenario, c.Run.Graph, c.Run.Schedule)
			}
		}
	}
}
