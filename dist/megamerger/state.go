package megamerger

import (
	"example.com/turnstile/model"
	"example.com/turnstile/model/state"
)

// Image adds all that district v remembers to an image.
func (e *Election) Image(v model.NodeID, im *state.Image) {
	first, end := e.table.Row(v)
	state.Add(im, &e.boards[v])
	state.AddEach(im, e.roads[first:end])
}
