package trial

import (
	"fmt"
	"slices"

	"example.com/turnstile/model"
)

// Reads refuses a reading that p does not have.
func (p *Protocol) Reads(reading model.Reading) error {
	if reading != "" && !slices.Contains(p.Readings, reading) {
		return fmt.Errorf("the %s protocol has no reading %q; its readings are %v", p.Name, reading, p.Readings)
	}
	return nil
}

// Accepts refuses a run that p's trial must not be started on.
func (p *Protocol) Accepts(run *model.Run) error {
	err := p.Reads(run.Reading)
	if err == nil {
		err = run.Schedule.Validate()
	}
	if err == nil && run.Sequential && !p.Sequential {
		err = fmt.Errorf("the %s protocol has no sequential form", p.Name)
	}
	if err == nil && run.Beta != 0 {
		if err = run.Beta.Validate(); !p.Estimates {
			err = fmt.Errorf("the %s protocol estimates nothing, so it takes no beta", p.Name)
		}
	}
	if err == nil && run.Scenario != nil {
		err = run.Scenario.Validate()
	}
	if err == nil && run.Graph != nil {
		err = run.Graph.Validate()
	}
	if err == nil {
		err = p.Validate(run)
	}
	return err
}
