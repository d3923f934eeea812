package trial

import (
	"example.com/turnstile/dist/explore"
	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
)

// Explorable is a Trial whose state can be saved, so that all its schedules can be searched.
type Explorable interface {
	Trial
	// Open builds the nodes of a valid run for the explorer. They report to j, and the checks that
	// are made step by step report to v. The trial serves nothing else meanwhile.
	Open(run *model.Run, j *explore.Journal, v *invariants.Verdict) explore.System
}
