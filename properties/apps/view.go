package apps

import (
	"fmt"

	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
	"example.com/turnstile/properties/trial"
)

// The viewer shows an application as the controller under it. Its own outputs are in the story.

func (t *appTrial) ViewNode(v model.NodeID) trial.NodeView { return t.controller.ViewNode(v) }

func (t *appTrial) ViewMessage(m fmt.Stringer) (string, trial.Sign) {
	return t.controller.ViewMessage(m)
}

func (t *appTrial) ViewSerial(v *invariants.Verdict, visit func(trial.Turn)) {
	t.controller.ViewSerial(v, visit)
}
