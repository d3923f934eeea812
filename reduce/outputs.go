package reduce

import (
	"fmt"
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
		entry.rows = x.Label.Routes.Rows()
	}
	o.list = append(o.list, entry)
}

// Match compares a distributed execution, which sent some messages, with the serial one, which made
// some moves. Only the order among different nodes may differ.
func (o *Outputs) Match(serial *Outputs, messages, moves int64, s *model.Scenario, v *invariants.Verdict) {
	ours, theirs := o.byNode(), serial.byNode()
	for i := range min(len(ours), len(theirs)) {
		if a, b := &o.list[ours[i]], &serial.list[theirs[i]]; !a.equal(b) {
			v.Fail(SameOutputs, "in iteration %d, %s; in the serial execution, in iteration %d, %s%s",
				a.iteration+1, s.TellOutput(a.Output), b.iteration+1, s.TellOutput(b.Output), a.difference(b))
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

// difference tells what a story leaves out of two outputs: their slots, and the rest of their labels.
func (a *output) difference(b *output) string {
	if a.Kind != model.Labelled || b.Kind != model.Labelled || a.Node != b.Node {
		return ""
	}
	if a.Value != b.Value {
		return fmt.Sprintf("; the slots are %d and %d", a.Value, b.Value)
	}
	if a.Label == nil || b.Label == nil {
		return ""
	}
	return firstDifference("routing table", a.rows, b.rows) + firstDifference("list of branches", a.Label.Branches, b.Label.Branches) +
		firstDifference("list of distances", a.Label.Distances, b.Label.Distances)
}

func firstDifference[T comparable](what string, ours, theirs []T) string {
	for i := range min(len(ours), len(theirs)) {
		if ours[i] != theirs[i] {
			return fmt.Sprintf("; entry %d of its %s is %+v, against %+v", i, what, ours[i], theirs[i])
		}
	}
	if len(ours) != len(theirs) {
		return fmt.Sprintf("; its %s has length %d, against %d", what, len(ours), len(theirs))
	}
	return ""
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
