package election

import (
	"fmt"
	"math/rand/v2"

	"example.com/turnstile/dist/network"
	"example.com/turnstile/dist/ports"
	"example.com/turnstile/model"
)

// lookaheadPorts is the size from which a run's state no longer fits the processor's near caches.
const lookaheadPorts = 1 << 16

// footprint appends the addresses that a step of v, whose ports are first to last, is likely to read.
type footprint func(list []*int32, v model.NodeID, first, last ports.Port) []*int32

// lookahead is the random scheduler for large graphs, where a step mostly waits for memory. It
// draws a batch of picks at once, and has each receiver's state fetched a few steps early.
//
// The picks stay uniform. They are drawn below a ceiling; one that names no ready message when its
// turn comes is passed over, and the batch is dropped if the ready messages outgrow the ceiling.
type lookahead[M fmt.Stringer] struct {
	*network.Net[M]
	random    *rand.Rand
	table     *ports.Table
	footprint footprint

	picks     [batch]pick
	left      int // picks are used from the last down
	ceiling   int
	addresses []*int32
}

type pick struct {
	index      int
	to         model.NodeID
	first, end ports.Port
}

const (
	batch = 128
	lead  = 4 // steps between a fetch and its use
)

func (l *lookahead[M]) Step() bool {
	for ready := l.Ready(); ready > 0; {
		if l.left == 0 || ready > l.ceiling {
			l.draw(ready)
		}
		if l.left--; l.left >= lead {
			l.fetch(&l.picks[l.left-lead])
		}
		if i := l.picks[l.left].index; i < ready {
			l.Deliver(i)
			return true
		}
	}
	return false
}

// draw has a loop for each read that depends on another, so that the reads within it overlap.
func (l *lookahead[M]) draw(ready int) {
	l.left, l.ceiling = batch, ready+min(ready, batch)
	for i := range l.picks {
		l.picks[i].index = l.random.IntN(l.ceiling)
	}
	for i := range l.picks {
		l.picks[i].to = l.Peek(min(l.picks[i].index, ready-1)).To
	}
	for i := range l.picks {
		p := &l.picks[i]
		p.first, p.end = l.table.Row(p.to)
	}
	for i := range lead {
		l.fetch(&l.picks[batch-1-i])
	}
}

func (l *lookahead[M]) fetch(p *pick) {
	if p.first < p.end {
		l.addresses = l.footprint(l.table.Footprint(l.addresses[:0], p.first, p.end-1), p.to, p.first, p.end-1)
		prefetch(l.addresses)
	}
}

func (l *lookahead[M]) Drain(limit int64) bool {
	for l.Steps() < limit && l.Step() {
	}
	return l.Ready() == 0
}
