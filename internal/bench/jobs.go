//go:build unix

package main

import (
	"bufio"
	"context"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"strconv"
	"syscall"

	"example.com/turnstile/dist"
	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
	"example.com/turnstile/properties/controller"
	"example.com/turnstile/properties/election"
	"example.com/turnstile/properties/exhaustive"
	"example.com/turnstile/properties/trial"
	"example.com/turnstile/seq"
)

// cost is the CPU time of a job, without making its input, and the messages or states in it.
type cost struct{ Count, Seconds float64 }

func do(job []string) cost {
	number := func(i int) int {
		n, err := strconv.Atoi(job[i])
		must(err)
		return n
	}
	switch job[0] {
	case "election":
		return execute(election.MegaMerger.New(), &model.Run{Graph: election.Sparse(number(1), 1)}, number(2))
	case "controller":
		var total cost
		t := new(controller.Trial)
		for seed := range uint64(number(2)) {
			c := execute(t, &model.Run{Scenario: deep(number(1), seed)}, 1)
			total = cost{total.Count + c.Count, total.Seconds + c.Seconds}
		}
		return total
	case "graph":
		writeGraph(job[2], election.Sparse(number(1), 1))
	case "explore":
		c := map[string]exhaustive.Case{"k6": exhaustive.K6(), "petersen": exhaustive.Petersen()}[job[1]]
		return measure(1, func() int64 {
			o, err := exhaustive.Explore(context.Background(), c)
			if err != nil || !o.Complete() {
				log.Fatal("the search is incomplete: ", err)
			}
			return int64(o.States)
		})
	case "checked", "unchecked":
		return engine(job[1] == "seq", job[0] == "checked")
	}
	return cost{}
}

func measure(repeats int, f func() int64) (c cost) {
	cpu := func() float64 {
		var u syscall.Rusage
		must(syscall.Getrusage(syscall.RUSAGE_SELF, &u))
		return float64(u.Utime.Nano()+u.Stime.Nano()) / 1e9
	}
	c.Seconds = -cpu()
	for range repeats {
		c.Count += float64(f())
	}
	c.Seconds += cpu()
	return c
}

// execute has every checker and the reduction on, and the second opinions off, as in a campaign.
func execute(t trial.Trial, run *model.Run, repeats int) cost {
	var v invariants.Verdict
	return measure(repeats, func() int64 {
		run.Schedule.Seed++
		net := trial.Execute(t, run, trial.Options{Sampled: true}, &v)
		if v.Failed() {
			log.Fatal(v.Violations)
		}
		return net.Messages()
	})
}

// deep is a tree of depth about n/2, under the paper's constants, with permits that never run out.
// Each seed has its own mix of operations.
func deep(n int, seed uint64) *model.Scenario {
	r := rand.New(rand.NewPCG(seed, 1))
	s := &model.Scenario{Controller: model.Basic, Parents: []model.NodeID{model.None}}
	for v := 1; v < n; v++ {
		s.Parents = append(s.Parents, model.NodeID(max(v-1-r.IntN(3), 0)))
	}
	controller.Workload(s, r, min(n, 10_000))
	s.M, s.W = 4*s.U, s.U
	return s
}

func engine(sequential, checked bool) cost {
	run, repeats := &model.Run{Scenario: deep(10_000, 1)}, 5
	t := new(controller.Trial)
	if sequential {
		run.Sequential, repeats = true, 200
	}
	if checked {
		return execute(t, run, repeats)
	}
	var (
		c      seq.Controller
		system dist.System
		ignore = func(model.Event) {}
	)
	return measure(repeats, func() int64 {
		if !sequential {
			system.Reset(run.Scenario, dist.Options{Observe: ignore})
			system.Network().Drain(system.StepLimit())
			return 0
		}
		c.Reset(run.Scenario, "", ignore)
		for i := range run.Scenario.Requests {
			c.Serve(i)
		}
		return 0
	})
}

func writeGraph(path string, g *model.Graph) {
	f, err := os.Create(path)
	must(err)
	w := bufio.NewWriter(f)
	for _, e := range g.Edges {
		fmt.Fprintln(w, e.A, e.B, int64(e.Weight))
	}
	must(w.Flush())
	must(f.Close())
}
