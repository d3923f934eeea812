package network

import (
	"math/bits"

	"example.com/turnstile/model"
)

// unit is the longest delay that a timed scheduler gives a message.
const unit = 1 << 24

// ranking is the state of every scheduler but the uniform one. Each gives a message a due time
// when it is sent, and the earliest is delivered first.
type ranking struct {
	on      bool
	kind    model.Scheduler
	dice    dice
	keys    []key // by slot
	choices []model.Choice
	rarity  int // the scheduler strikes about once in this many messages

	now     int64 // the latest due time delivered
	chain   int64 // the due time of the message in hand
	heir    bool  // the next message sent continues that message's causal chain
	slow    Link
	starved bool // a starved chain is in flight
}

func (r *ranking) reset(s *model.Schedule, d dice, links int) {
	*r = ranking{kind: s.Scheduler, dice: d, keys: r.keys, choices: s.Choices, slow: -1}
	r.on = r.kind != "" && r.kind != model.Random && r.kind != model.Goroutines
	if r.on {
		// Runs are about as long as they have links, give or take a few powers of two.
		r.rarity = 2 << r.dice.below(bits.Len(uint(links))+1)
	}
}

// advance moves the clock to the delivery of slot s.
func (r *ranking) advance(s int32) {
	due := r.keys[s].due
	r.now, r.chain, r.heir = max(r.now, due), due, true
	if due&1 == 1 {
		r.starved = false
	}
}

func (r *ranking) strikes() bool { return r.dice.below(r.rarity) == 0 }

func (r *ranking) rank(h *Header) int64 {
	heir := r.heir && h.From != model.Environment
	r.heir = r.heir && !heir
	switch r.kind {
	case model.Oldest:
		return r.now + unit
	case model.Delay:
		return r.now + 1 + int64(r.dice.below(unit))
	case model.Trickle:
		if h.From == model.Environment {
			return r.now + int64(r.dice.below(unit))*int64(r.rarity)
		}
		return r.now + 1 + int64(r.dice.below(unit))
	case model.SlowLink:
		if r.strikes() {
			r.slow = h.Link
		}
		if h.Link == r.slow {
			return r.now + unit
		}
		return r.soon()
	case model.Starve: // an odd due time marks the starved chain
		if heir && r.chain&1 == 1 || !r.starved && r.strikes() {
			r.starved = true
			return (r.now + unit - 1) | 1
		}
		return r.soon()
	case model.PCT:
		if !heir {
			return int64(r.dice.below(unit))
		} else if r.strikes() {
			return unit + int64(h.Stamp)
		}
		return r.chain
	}
	if h.From == model.Environment {
		return int64(h.Stamp)
	}
	return -int64(h.Stamp)
}

// soon is an even due time, a random sliver of a unit away.
func (r *ranking) soon() int64 { return (r.now + 2 + int64(r.dice.below(1024))) &^ 1 }

// Time is the clock, in units of the longest delay. It is false under a scheduler that keeps no time.
func (n *Net[M]) Time() (float64, bool) {
	k := n.ranking.kind
	return float64(n.ranking.now) / unit, k == model.Oldest || k == model.Delay || k == model.SlowLink || k == model.Starve
}

// pick is the index of the next delivery.
func (r *ranking) pick(ready int) int {
	if r.kind == model.Burst && r.strikes() {
		return r.dice.below(ready)
	}
	return 0
}
