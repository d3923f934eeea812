// Package report runs a campaign on each protocol, whole or in shards, and writes what they found
// as a page with its figures and tables. Nothing in it depends on the clock or the machine, so the
// same version and flags give the same files.
//
// It imports model, invariants, properties and the errata in testdata.
package report

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/turnstile/model"
	"example.com/turnstile/properties"
	"example.com/turnstile/properties/trial"
)

// Plan is all that decides which runs are made. Shards merge only if their plans are equal.
type Plan struct {
	Protocols []string `json:"protocols"`
	Seed      uint64   `json:"seed"`
	// Runs counts the runs of each protocol, over all shards.
	Runs int64 `json:"runs"`
	// Time, if set, is how long each shard of turnstile fuzz ran, in place of Runs.
	Time      time.Duration   `json:"nanoseconds,omitempty"`
	Nodes     int             `json:"nodes,omitempty"`
	Requests  int             `json:"requests,omitempty"`
	Naive     bool            `json:"naive,omitempty"`
	Scheduler model.Scheduler `json:"scheduler,omitempty"`
	Reorder   bool            `json:"reorder,omitempty"`
	Reading   model.Reading   `json:"reading,omitempty"`
	Claim     string          `json:"claim,omitempty"`
}

// PlanOf plans a campaign like c on each of the protocols.
func PlanOf(c *properties.Campaign, protocols ...string) Plan {
	return Plan{Protocols: protocols, Seed: c.Seed, Runs: c.Runs, Nodes: c.Size.Nodes, Requests: c.Size.Requests,
		Naive: c.Size.Naive, Scheduler: c.Scheduler, Reorder: c.Reorder, Reading: c.Reading, Claim: c.Claim}
}

// campaigns gives one for each protocol, or refuses the plan before anything has run.
func (p *Plan) campaigns() (list []*properties.Campaign, err error) {
	if p.Runs < 1 || len(p.Protocols) == 0 {
		return nil, errors.New("a report needs at least one run of one protocol")
	}
	for _, name := range p.Protocols {
		c := &properties.Campaign{Seed: p.Seed, Size: trial.Size{Nodes: p.Nodes, Requests: p.Requests, Naive: p.Naive},
			Scheduler: p.Scheduler, Reorder: p.Reorder, Reading: p.Reading, Claim: p.Claim}
		if c.Protocol, err = properties.Lookup(name); err != nil {
			return nil, err
		}
		if _, err = c.Run(context.Background()); err != nil { // with no runs it only validates
			return nil, err
		}
		c.Runs, list = p.Runs, append(list, c)
	}
	return list, nil
}

// String gives the plan as flags.
func (p *Plan) String() string {
	flags := fmt.Sprintln("--seed", p.Seed)
	add := func(set bool, words ...any) {
		if set {
			flags += fmt.Sprintln(words...)
		}
	}
	add(p.Time == 0, "--runs", p.Runs)
	add(p.Time != 0, "--time", p.Time)
	add(!slices.Equal(p.Protocols, properties.Names()), "--protocol", strings.Join(p.Protocols, ","))
	add(p.Nodes != 0, "--nodes", p.Nodes)
	add(p.Requests != 0, "--requests", p.Requests)
	add(p.Naive, "--naive")
	add(p.Scheduler != "", "--scheduler", p.Scheduler)
	add(p.Reorder, "--reorder")
	add(p.Reading != "", "--reading", p.Reading)
	add(p.Claim != "", "--claim", p.Claim)
	return strings.Join(strings.Fields(flags), " ")
}

// Shard is part Index of Count, counted from 1. The zero value is the whole, unsplit.
type Shard struct {
	Index int64 `json:"shard"`
	Count int64 `json:"shards"`
}

// maxShards is far more than any CI matrix allows.
const maxShards = 100_000

func (s Shard) valid() bool { return 1 <= s.Index && s.Index <= s.Count && s.Count <= maxShards }

// Set reads i/n.
func (s *Shard) Set(text string) error {
	index, count, _ := strings.Cut(text, "/")
	s.Index, _ = strconv.ParseInt(index, 10, 64) // a fault leaves a value out of range
	s.Count, _ = strconv.ParseInt(count, 10, 64)
	if !s.valid() {
		return fmt.Errorf("write i/n, such as 1/4, with i from 1 to n and n at most %d", maxShards)
	}
	return nil
}

// Narrow makes c run this shard alone.
func (s Shard) Narrow(c *properties.Campaign) { c.Shard, c.Shards = max(s.Index-1, 0), s.Count }

// Share is how many of a campaign's runs the shard makes.
func (s Shard) Share(runs int64) int64 {
	if s.Count == 0 {
		return runs
	} else if s.Index <= runs%s.Count {
		return runs/s.Count + 1
	}
	return runs / s.Count
}
