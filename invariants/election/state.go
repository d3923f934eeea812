package election

import "example.com/turnstile/model/state"

// These images leave out what never changes during a run, and what feeds only coverage marks.

// Image adds all that the checker has gathered to an image.
func (c *MegaMerger) Image(im *state.Image) {
	state.Add(im, c, "graph", "forest", "verdict", "reading", "plan", "firstLevel", "seen")
}

// Image adds all that the checker has gathered to an image.
func (c *YoYo) Image(im *state.Image) {
	state.Add(im, c, "graph", "forest", "verdict", "parts", "seen")
}
