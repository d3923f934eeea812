package network

import "example.com/turnstile/model"

// On a large network a step mostly waits for memory. So the uniform scheduler draws a batch of picks
// at once and reads what they will need in tight loops, where the waits overlap.
//
// The picks stay uniform. They are drawn below a ceiling; one that names no ready message when its
// turn comes is passed over, and the batch is dropped if the ready messages outgrow the ceiling.

const (
	largeNetwork = 1 << 16 // links
	batch        = 64
)

// Warmer reads some of the state of nodes that are about to receive, and changes nothing. It returns
// any sum of what it read, so that the compiler keeps the reads.
type Warmer func(receivers []model.NodeID) int32

type lookahead struct {
	warm      Warmer
	picks     [batch]int32
	receivers [batch]model.NodeID
	left      int
	ceiling   int
	sum       int32
}

// Warm has a large network call w ahead of its deliveries, until the next Reset. It never changes a run.
func (n *Net[M]) Warm(w Warmer) { n.ahead.warm = w }

// Touch reads the state of a link, for a Warmer.
func (n *Net[M]) Touch(link Link) int32 { return n.last[link] }

func (n *Net[M]) pickAhead() int {
	for a, ready := &n.ahead, len(n.ready); ; {
		if a.left == 0 || ready > a.ceiling {
			n.drawAhead()
		}
		if a.left--; int(a.picks[a.left]) < ready {
			return int(a.picks[a.left])
		}
	}
}

// drawAhead has a loop for each read that depends on another.
func (n *Net[M]) drawAhead() {
	a, ready := &n.ahead, len(n.ready)
	a.left, a.ceiling = batch, ready+batch/2
	var slots [batch]int32
	for i := range a.picks {
		a.picks[i] = int32(n.dice.below(a.ceiling))
	}
	for i, pick := range a.picks {
		slots[i] = n.ready[min(int(pick), ready-1)]
	}
	sum := a.sum
	for i, s := range slots {
		a.receivers[i] = n.slots[s].To
		sum += n.slots[s].after
	}
	for _, s := range slots {
		sum += n.last[n.slots[s].Link]
	}
	if a.sum = sum; a.warm != nil {
		a.sum += a.warm(a.receivers[:])
	}
}
