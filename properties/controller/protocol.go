package controller

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
	"example.com/turnstile/properties/trial"
	"example.com/turnstile/reduce"
)

// sequentialReadings concern Section 3 alone, so a run under one of them uses only seq.
var sequentialReadings = []model.Reading{model.S1, model.S2, model.S4, model.S5, model.S6, model.S7}

func readings(kind model.Controller) []model.Reading {
	all := []model.Reading{model.S1, model.S2, model.S4, model.S5, model.D1, model.D2, model.D3, model.D4,
		model.D5, model.D6, model.D7, model.D8, model.D9, model.D10, model.D11, model.D12, model.A2}
	switch kind {
	case model.Iterated:
		return append(all, model.S6)
	case model.Adaptive:
		return append(all, model.S6, model.S7)
	}
	return all
}

// Protocol describes one of the controllers.
func Protocol(kind model.Controller) *trial.Protocol {
	return &trial.Protocol{
		Name:       string(kind),
		Readings:   readings(kind),
		Sequential: true,
		Marks:      append(invariants.ControllerMarks(kind), reduce.Marks...),
		Generate:   func(run *model.Run, r *rand.Rand, size trial.Size) { Generate(run, kind, r, size) },
		Validate: func(run *model.Run) error {
			if run.Scenario == nil || run.Graph != nil {
				return errors.New("a controller runs on a scenario, with no graph")
			} else if got := run.Scenario.Kind(); got != kind {
				return fmt.Errorf("the protocol is %s, but the scenario is for the %s controller", kind, got)
			}
			return nil
		},
		New: func() trial.Trial { return new(Trial) },
	}
}

func aboutSizes(reading model.Reading) bool { return reading == model.D12 || reading == model.A2 }

// IsSequential tells whether a run under this reading uses only the sequential controller.
func IsSequential(reading model.Reading) bool { return slices.Contains(sequentialReadings, reading) }
