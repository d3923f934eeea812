package network

import "example.com/turnstile/model"

type recorder struct{ all, nonDefault []model.Choice }

// Recording returns every delivery of a recorded run as a choice. After a run under model.Replay,
// the non-default ones alone repeat it.
func (n *Net[M]) Recording() (all, nonDefault []model.Choice) {
	return n.recorder.all, n.recorder.nonDefault
}

func (n *Net[M]) record(i int) {
	h := n.Peek(i)
	c := model.Choice{Step: n.steps, From: h.From, To: h.To, Skip: n.older(i)}
	n.recorder.all = append(n.recorder.all, c)
	if i != 0 {
		n.recorder.nonDefault = append(n.recorder.nonDefault, c)
	}
}

// older counts the ready messages between the same two nodes as the i-th that were sent before it.
func (n *Net[M]) older(i int) (count int32) {
	if !n.options.Schedule.Reorder {
		return 0
	}
	h := n.Peek(i)
	for j := range n.ready {
		if o := n.Peek(j); o.From == h.From && o.To == h.To && o.Stamp < h.Stamp {
			count++
		}
	}
	return count
}

// find is the index of the ready message that c names, or -1.
func (n *Net[M]) find(c model.Choice) int {
	for i := range n.ready {
		if e := n.Peek(i); e.To == c.To && e.From == c.From && n.older(i) == c.Skip {
			return i
		}
	}
	return -1
}
