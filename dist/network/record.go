package network

import (
	"slices"

	"example.com/turnstile/model"
)

// recorder turns deliveries into choices and back.
type recorder struct {
	all, nonDefault []model.Choice
	// between has the ready slots from one node to another, oldest first. It is nil unless a choice
	// will have to be found, or told from another between the same nodes.
	between map[ends][]int32
}

type ends struct{ from, to model.NodeID }

func (r *recorder) reset(o *Options) {
	if *r = (recorder{}); len(o.Schedule.Choices) > 0 || o.Record && o.Schedule.Reorder {
		r.between = map[ends][]int32{}
	}
}

// Recording returns every delivery of a recorded run as a choice. After a run under model.Replay,
// the non-default ones alone repeat it.
func (n *Net[M]) Recording() (all, nonDefault []model.Choice) {
	return n.recorder.all, n.recorder.nonDefault
}

// witnessSending tells the watcher and the recorder that slot s has been sent.
func (n *Net[M]) witnessSending(s int32, ready bool) {
	if w, e := n.options.Watcher, &n.slots[s]; w != nil {
		w.Sent(e.Header, e.Msg)
	}
	if ready {
		n.index(s)
	}
}

// witnessDelivery tells them that the i-th ready message is being delivered.
func (n *Net[M]) witnessDelivery(i int) {
	n.record(i)
	if w, e := n.options.Watcher, &n.slots[n.ready[i]]; w != nil {
		w.Delivered(e.Header, e.Msg)
	}
}

// index notes that slot s has become ready.
func (n *Net[M]) index(s int32) {
	if between, e := n.recorder.between, &n.slots[s]; between != nil {
		between[ends{e.From, e.To}] = append(between[ends{e.From, e.To}], s)
	}
}

func (n *Net[M]) record(i int) {
	r, s := &n.recorder, n.ready[i]
	c := model.Choice{Step: n.steps, From: n.slots[s].From, To: n.slots[s].To}
	if r.between != nil {
		list := r.between[ends{c.From, c.To}]
		skip := slices.Index(list, s)
		c.Skip, r.between[ends{c.From, c.To}] = int32(skip), slices.Delete(list, skip, skip+1)
		if next := n.slots[s].after; next != 0 {
			n.index(next)
		}
	}
	if n.options.Record {
		if r.all = append(r.all, c); i != 0 {
			r.nonDefault = append(r.nonDefault, c)
		}
	}
}

// pickRecorded follows the choice for this step, if there is one and its message is ready.
func (n *Net[M]) pickRecorded() int {
	for r := &n.ranking; len(r.choices) > 0 && r.choices[0].Step <= n.steps; {
		i := n.find(r.choices[0])
		if r.choices = r.choices[1:]; i >= 0 {
			return i
		}
	}
	return 0
}

// find is the index of the ready message that c names, or -1.
func (n *Net[M]) find(c model.Choice) int {
	list := n.recorder.between[ends{c.From, c.To}]
	if c.Skip < 0 || int(c.Skip) >= len(list) {
		return -1
	}
	return int(n.ranking.keys[list[c.Skip]].place)
}
