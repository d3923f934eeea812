package controller_test

import (
	"encoding/json"
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
	"example.com/turnstile/properties/controller"
	"example.com/turnstile/properties/trial"
)

var seeds = flag.Uint64("turnstile.seeds", 2, "distributed runs of each outside scenario")

const outside = "../../../shared/scenarios"

func mustPass(t testing.TB, under *controller.Trial, run *model.Run) *controller.Result {
	t.Helper()
	var v invariants.Verdict
	if trial.Execute(under, run, trial.Options{}, &v); v.Failed() {
		t.Fatalf("%v: %v", run.Schedule, v.Violations)
	}
	return under.Result().(*controller.Result)
}

// The expected results come from an independent implementation.
func TestOutsideScenarios(t *testing.T) {
	paths, _ := filepath.Glob(outside + "/*.want.json")
	if len(paths) == 0 {
		t.Skip("no outside scenarios")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			s, err := model.LoadScenario(strings.Replace(path, ".want", "", 1))
			if err != nil {
				t.Fatal(err)
			}
			var want, got struct {
				Answers                []string
				Granted, Issued, Moves int64
				Mobile, Static         [][2]int64
			}
			expected, _ := os.ReadFile(path)
			result, _ := json.Marshal(mustPass(t, new(controller.Trial), &model.Run{Scenario: s, Sequential: true}))
			if json.Unmarshal(expected, &want) != nil || json.Unmarshal(result, &got) != nil || !cmp.Equal(want, got) {
				t.Error(cmp.Diff(want, got))
			}
			distributed := new(controller.Trial)
			for seed := range *seeds {
				mustPass(t, distributed, &model.Run{Scenario: s, Schedule: model.Schedule{Scheduler: model.Seeded[seed%uint64(len(model.Seeded))], Seed: seed}})
			}
		})
	}
}

func TestAdaptiveOnRome(t *testing.T) {
	s, err := model.LoadScenario(outside + "/rome-roads.json")
	if err != nil {
		t.Skip(err)
	}
	// Leaves come and go and edges are split, on roads that stay, so that few requests are void.
	n, roads := 1000*int(*seeds), model.NodeID(len(s.Parents))
	s = &model.Scenario{M: int64(n) * 9 / 10, W: int64(n) / 100, Parents: s.Parents}
	for random, next := rand.New(rand.NewPCG(1, 4)), roads; len(s.Requests) < n; next += 2 {
		v := 1 + model.NodeID(random.IntN(int(roads)-1))
		s.Requests = append(s.Requests, model.Request{At: v}, model.Request{Op: model.AddLeaf, At: v, Node: next},
			model.Request{Op: model.AddInternal, At: v, Child: next, Node: next + 1}, model.Request{At: next},
			model.Request{Op: model.Remove, At: next + model.NodeID(random.IntN(2))})
	}
	r := mustPass(t, new(controller.Trial), &model.Run{Scenario: s})
	if t.Logf("%d requests, %d granted, %d messages", len(s.Requests), r.Granted, r.Messages); r.Granted < s.M-s.W {
		t.Error("the permits never ran out")
	}
}

func TestParametersNearTheLimitNeverWrap(t *testing.T) {
	const most = model.MaxPermits
	s := &model.Scenario{Parents: []model.NodeID{-1, 0, 1, 2, 3, 4, 5, 6, 7, 8}, Requests: []model.Request{{At: 9}, {Op: model.Remove, At: 9}, {At: 8}, {At: 1}}}
	for _, s.Controller = range model.Controllers {
		for _, p := range [][5]int64{ // M, W, U, psi, phi
			{most, most, most, 0, 0}, {most, most, 10, 0, 0}, {most, 0, most, 0, 0}, {most, 1, 10, 0, 0},
			{most, most, 10, 2, most}, {most, 1, 10, 2, most / 4}, {most, most, 10, most, most}, {0, most, 10, 2, 0},
		} {
			s.M, s.W, s.U, s.Psi, s.Phi = p[0], p[1], p[2], p[3], p[4]
			if r := mustPass(t, new(controller.Trial), &model.Run{Scenario: s}); r.Issued < r.Granted || r.Issued > s.M || s.Phi == 0 && s.M > 0 && r.Granted != 4 {
				t.Errorf("%s %v: %d issued, %d granted", s.Controller, p, r.Issued, r.Granted)
			}
		}
	}
}
