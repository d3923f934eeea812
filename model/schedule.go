package model

import (
	"fmt"
	"slices"
)

// Scheduler names the adversary that decides which message is delivered next.
type Scheduler string

const (
	// Random picks uniformly among the deliverable messages. It is the default.
	Random Scheduler = "random"
	// Oldest delivers in the order of sending: every delay is one time unit.
	Oldest Scheduler = "oldest"
	// Delay gives each message a uniform delay of up to one time unit.
	Delay Scheduler = "delay"
	// Trickle is Delay with the inputs spread over many units, so that they fall into the middle of races.
	Trickle Scheduler = "trickle"
	// PCT runs causal chains by random priority, and demotes one at a few random steps.
	PCT Scheduler = "pct"
	// SlowLink makes one link at a time far slower than all the others.
	SlowLink Scheduler = "slow-link"
	// Starve makes one causal chain at a time, such as an agent, far slower than all the others.
	Starve Scheduler = "starve"
	// Burst follows Replay's default, but for a random pick now and then.
	Burst Scheduler = "burst"
	// Replay follows Choices. By default it delivers the newest message, and lets the oldest
	// input in only when no message is in flight, so each choice is a real race.
	Replay Scheduler = "replay"
	// Goroutines leaves the order to the Go runtime. It alone cannot be repeated.
	Goroutines Scheduler = "goroutines"
)

// Seeded lists the schedulers that draw their order from a seed.
var Seeded = []Scheduler{Random, Oldest, Delay, Trickle, PCT, SlowLink, Starve, Burst}

// Schedule fixes the order of all deliveries in a run.
type Schedule struct {
	Scheduler Scheduler `json:"scheduler"`
	Seed      uint64    `json:"seed,omitempty"`
	// Reorder lets a message overtake an earlier one on its link. Links are FIFO otherwise.
	Reorder bool     `json:"reorder,omitempty"`
	Choices []Choice `json:"choices,omitempty"`
}

// Choice makes Replay deliver the message from From to To once Step deliveries are done.
// A choice that names no deliverable message is dropped, so a schedule survives edits to its run.
type Choice struct {
	Step int64  `json:"step"`
	From NodeID `json:"from"`
	To   NodeID `json:"to"`
	// Skip passes over that many older deliverable messages between the same two nodes.
	Skip int32 `json:"skip,omitempty"`
}

// Validate refuses a schedule that no network can follow.
func (s *Schedule) Validate() error {
	switch {
	case s.Scheduler != "" && s.Scheduler != Replay && s.Scheduler != Goroutines && !slices.Contains(Seeded, s.Scheduler):
		return fmt.Errorf("unknown scheduler %q: use one of %v, %s or %s", s.Scheduler, Seeded, Replay, Goroutines)
	case len(s.Choices) > 0 && s.Scheduler != Replay:
		return fmt.Errorf("choices need the %s scheduler", Replay)
	case s.Reorder && s.Scheduler == Goroutines:
		return fmt.Errorf("links between %s cannot reorder", Goroutines)
	}
	return nil
}
