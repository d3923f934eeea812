package reduce

import (
	"slices"

	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
)

// SameOutputs carries the reduction over to the applications.
var SameOutputs = invariants.NewClaim("same-outputs", "Lemma B.4",
	"In the serial order, an application's sequential form gives each node the same estimates, names and labels in each iteration, with one move for each message.")

// Outputs is what an application did in one execution. The zero value is ready to use.
type Outputs struct {
	list      []output
	iteration int32
}

type output struct {
	model.Output
	iteration int32
	rows      []model.Row // a copy, as a routing table changes later
}

// Reset forgets the execution.
func (o *Outputs) Reset() { o.list, o.iteration = o.list[:0], 0 }

// Observe takes the controller's next event.
func (o *Outputs) Observe(e model.Event) {
	if e.Kind == model.Changeover {
		o.iteration++
	}
}

// Add takes the application's next output.
func (o *Outputs) Add(x model.Output) {
	entry := output{Output: x, iteration: o.iteration}
	if x.Label != nil {
		entry.rows = slices.Clone(x.Label.Routes.Rows)
	}
	o.list = append(o.list, entry)
}

// Match compares a distributed execution, which sent some messages, with the serial one, which made
// some moves. Only the order among different nodes may differ.
func (o *Outputs) Match(serial *Outputs, messages, moves int64, s *model.Scenario, v *invariants.Verdict) {
	ours, theirs := o.byNode(), serial.byNode()
	for i := range min(len(ours), len(theirs)) {
		if a, b := &o.list[ours[i]], &serial.list[theirs[i]]; !a.equal(b) {
			v.Fail(SameOutputs, "in iteration %d, %s; in the serial execution, in iteration %d, %s",
				a.iteration+1, s.TellOutput(a.Output), b.iteration+1, s.TellOutput(b.Output))
			return
		}
	}
	if len(ours) != len(theirs) || messages != moves {
		v.Fail(SameOutputs, "the application gave %d outputs with %d messages; the serial execution gave %d with %d moves", len(ours), messages, len(theirs), moves)
	}
}

// byNode lists the indices of the outputs by node, and for each node in order.
func (o *Outputs) byNode() []uint32 {
	keys := make([]uint64, len(o.list))
	for i := range o.list {
		keys[i] = uint64(o.list[i].Node)<<32 | uint64(i)
	}
	slices.Sort(keys)
	indices := make([]uint32, len(keys))
	for i, key := range keys {
		indices[i] = uint32(key)
	}
	return indices
}

func (a *output) equal(b *output) bool {
	if a.iteration != b.iteration || a.Kind != b.Kind || a.Node != b.Node || a.Value != b.Value {
		return false
	}
	x, y := a.Label, b.Label
	if x == nil || y == nil {
		return x == y
	}
	return x.Interval == y.Interval && slices.Equal(a.rows, b.rows) && slices.Equal(x.Branches, y.Branches) && slices.Equal(x.Distances, y.Distances)
}
