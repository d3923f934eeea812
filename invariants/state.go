package invariants

import "example.com/turnstile/model/state"

// Image adds all that the checker has gathered to an image, but for what feeds only coverage marks.
func (c *Locks) Image(im *state.Image) {
	state.Add(im, c, "verdict", "scenario", "parked", "flagged", "redirected")
}
