package apps

import (
	"fmt"

	"example.com/turnstile/dist"
	distributed "example.com/turnstile/dist/apps"
	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
	"example.com/turnstile/properties/trial"
)

// The viewer shows an application as the controller under it. Its own outputs are in the story.

func (t *appTrial) ViewNode(v model.NodeID) trial.NodeView { return t.controller.ViewNode(v) }

func (t *appTrial) ViewMessage(m fmt.Stringer) (string, trial.Sign) {
	text, sign := t.controller.ViewMessage(m)
	if note, ok := m.(dist.Message).Note(); ok {
		text = distributed.Tell(&t.scenario, note)
	}
	return text, sign
}

func (t *appTrial) ViewSerial(v *invariants.Verdict, visit func(trial.Turn)) {
	t.controller.ViewSerial(v, visit)
}
