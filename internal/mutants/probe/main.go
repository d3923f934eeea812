//go:build unix

// Command probe is the program that the mutant harness builds under an overlay. Its argument is a
// hunt.Order. It prints a hunt.Result, and a second one if shrinking ends.
package main

import (
	"context"
	"encoding/json"
	"log"
	"os"
	"runtime/debug"
	"sync/atomic"
	"syscall"
	"time"

	"example.com/turnstile/dist/network"
	"example.com/turnstile/internal/mutants/hunt"
	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
	"example.com/turnstile/properties"
	"example.com/turnstile/properties/shrink"
	"example.com/turnstile/properties/trial"
)

// patience is the CPU seconds after which one execution is taken to hang. A correct one takes milliseconds.
const patience = 0.5

var (
	executions atomic.Int64
	found      atomic.Bool
)

func main() {
	var order hunt.Order
	if len(os.Args) != 2 || json.Unmarshal([]byte(os.Args[1]), &order) != nil {
		log.Fatal("usage: go run ./internal/mutants")
	}
	debug.SetMaxStack(32 << 20)
	go watch()
	result, p, failure := search(campaigns(order))
	found.Store(true)
	result.Executions, result.Seconds = executions.Load(), seconds()
	if report(result); failure != nil && order.Shrink {
		result.Nodes, result.Requests = shrink.Run(context.Background(), counting(p, func() {}), failure.Run, failure.Claim).Size()
		report(result)
	}
}

// campaigns mirrors TestCampaign and TestReorderingLinks.
func campaigns(order hunt.Order) (list []properties.Campaign) {
	for _, name := range order.Protocols {
		p, err := properties.Lookup(name)
		if err != nil {
			log.Fatal(err)
		}
		c := properties.Campaign{Protocol: p, Runs: properties.TestRuns / max(p.Weight, 1), Seed: properties.TestSeed, Size: trial.Size{Naive: order.Naive}, Workers: 1}
		if list = append(list, c); name == string(model.Basic) {
			c.Runs, c.Reorder = c.Runs/4, true
			list = append(list, c)
		}
	}
	return list
}

// search lets the campaigns take turns, a run each, until one of them fails.
func search(campaigns []properties.Campaign) (result hunt.Result, _ *trial.Protocol, _ *properties.Failure) {
	turns, ended := make([]chan struct{}, len(campaigns)), make(chan *properties.Outcome)
	for i, c := range campaigns {
		turns[i] = make(chan struct{})
		go takeTurns(c, turns[i], ended)
	}
	for running := len(campaigns); running > 0; {
		for i, c := range campaigns {
			if turns[i] == nil {
				continue
			}
			turns[i] <- struct{}{}
			outcome := <-ended
			if outcome == nil {
				continue
			}
			if f := outcome.Failure; f != nil {
				return hunt.Result{Means: hunt.Claim, By: f.Claim, Protocol: outcome.Protocol}, c.Protocol, f
			}
			if unreached := outcome.Unreached(demanded(&c)); len(unreached) > 0 && result.Means == hunt.Survived {
				result = hunt.Result{Means: hunt.Mark, By: unreached[0], Protocol: outcome.Protocol}
			}
			turns[i], running = nil, running-1
		}
	}
	return result, nil, nil
}

// takeTurns runs c, and after each turn sends nil, or at the end its outcome.
func takeTurns(c properties.Campaign, turn <-chan struct{}, ended chan<- *properties.Outcome) {
	c.Protocol = counting(c.Protocol, func() {
		ended <- nil
		<-turn
	})
	<-turn
	outcome, err := c.Run(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	ended <- outcome
}

// counting is p with each execution counted, and with a call of before ahead of it.
func counting(p *trial.Protocol, before func()) *trial.Protocol {
	wrapped := *p
	wrapped.New = func() trial.Trial { return counted{p.New(), before} }
	return &wrapped
}

type counted struct {
	trial.Trial
	before func()
}

func (c counted) Start(run *model.Run, o trial.Options, v *invariants.Verdict) (network.Network, int64) {
	c.before()
	executions.Add(1)
	return c.Trial.Start(run, o, v)
}

// demanded lists the marks that c must reach. Naive generators miss many even on correct code.
func demanded(c *properties.Campaign) []invariants.Mark {
	switch {
	case c.Size.Naive || c.Reorder:
		return nil
	case c.Protocol.Name == string(model.Basic):
		return append(invariants.PaperScaleMarks(), c.Protocol.Marks...)
	}
	return c.Protocol.Marks
}

// watch ends the program if one execution never does, which the limit on steps cannot see.
func watch() {
	for last, since := int64(0), 0.0; ; {
		time.Sleep(50 * time.Millisecond)
		if now := executions.Load(); now != last {
			last, since = now, seconds()
		} else if seconds()-since > patience {
			if !found.Load() { // otherwise it is the shrinker that met the hang
				report(hunt.Result{Means: hunt.Hang, By: "a step never ends", Executions: now, Seconds: seconds()})
			}
			os.Exit(0)
		}
	}
}

func seconds() float64 {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only on bad arguments
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano()).Seconds()
}

func report(r hunt.Result) {
	if err := json.NewEncoder(os.Stdout).Encode(r); err != nil {
		log.Fatal(err)
	}
}
