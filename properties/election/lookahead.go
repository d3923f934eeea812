package election

import (
	"fmt"
	"math/rand/v2"

	"example.com/turnstile/dist/network"
	"example.com/turnstile/model"
)

// lookaheadPorts is the size from which a run's state no longer fits the processor's near caches.
const lookaheadPorts = 1 << 16

// lookahead is the random scheduler for large graphs, where a step mostly waits for memory. It
// draws a batch of picks at once and loads what they will need, so that those waits overlap.
//
// The picks stay uniform. They are drawn below a ceiling; one that names no ready message when its
// turn comes is passed over, and the batch is dropped if the ready messages outgrow the ceiling.
type lookahead[M fmt.Stringer] struct {
	*network.Net[M]
	random *rand.Rand
	// load reads the state of the nodes that will receive, and returns any digest of it.
	load func(receivers []model.NodeID) int32

	picks     [batch]int
	receivers [batch]model.NodeID
	left      int
	ceiling   int
	digest    int32 // keeps the compiler from dropping the loads
}

const batch = 64

func (l *lookahead[M]) Step() bool {
	for ready := l.Ready(); ready > 0; {
		if l.left == 0 || ready > l.ceiling {
			l.draw(ready)
		}
		if l.left--; l.picks[l.left] < ready {
			l.Deliver(l.picks[l.left])
			return true
		}
	}
	return false
}

func (l *lookahead[M]) draw(ready int) {
	l.left, l.ceiling = batch, ready+min(ready, batch)
	for i := range l.picks {
		l.picks[i] = l.random.IntN(l.ceiling)
	}
	for i, pick := range l.picks {
		l.receivers[i] = l.Peek(min(pick, ready-1)).To
	}
	l.digest += l.load(l.receivers[:])
}

func (l *lookahead[M]) Drain(limit int64) bool {
	for l.Steps() < limit && l.Step() {
	}
	return l.Ready() == 0
}
