package network

// Under a ranked scheduler the ready messages form a binary heap by due time, then by age. It is
// written out because container/heap costs an interface call per comparison.

func (n *Net[M]) offer(e *Envelope[M], due int64) {
	n.ready = append(n.ready, *e)
	if n.ranking.on {
		n.ranking.due = append(n.ranking.due, due)
		n.settle(len(n.ready)-1, e, due)
	}
}

// replace puts next, or with no next the last ready message, in place of the i-th.
func (n *Net[M]) replace(i int, next *held[M]) {
	r, last := &n.ranking, len(n.ready)-1
	switch {
	case !r.on && next != nil:
		n.ready[i] = next.Envelope
	case !r.on:
		n.ready[i], n.ready = n.ready[last], n.ready[:last]
	case next != nil:
		n.settle(i, &next.Envelope, next.due)
	default:
		e, due := &n.ready[last], r.due[last]
		n.ready, r.due = n.ready[:last], r.due[:last]
		if i < last {
			n.settle(i, e, due)
		}
	}
}

// settle fills the hole at i with e, moving the hole up or down first.
func (n *Net[M]) settle(i int, e *Envelope[M], at int64) {
	ready, due := n.ready, n.ranking.due
	before := func(j int, at int64, stamp uint32) bool {
		return due[j] < at || due[j] == at && ready[j].Stamp < stamp
	}
	for up := (i - 1) / 2; i > 0 && !before(up, at, e.Stamp); up = (i - 1) / 2 {
		ready[i], due[i], i = ready[up], due[up], up
	}
	for down := 2*i + 1; down < len(ready); down = 2*i + 1 {
		if right := down + 1; right < len(ready) && before(right, due[down], ready[down].Stamp) {
			down = right
		}
		if !before(down, at, e.Stamp) {
			break
		}
		ready[i], due[i], i = ready[down], due[down], down
	}
	ready[i], due[i] = *e, at
}
