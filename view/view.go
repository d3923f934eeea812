// Package view is turnstile view for a protocol of your own, which the command does not know.
//
// It imports model, properties/trial and the viewer.
package view

import (
	"fmt"

	"example.com/turnstile/internal/viewer"
	"example.com/turnstile/model"
	"example.com/turnstile/properties/trial"
)

// Write turns a saved run of p into a page that steps through it, and opens at its violation.
// A run that breaks a claim is no error.
func Write(p *trial.Protocol, saved, page string) error {
	c, err := model.LoadCounterexample(saved)
	if err != nil {
		return err
	}
	if c.Protocol != p.Name {
		return fmt.Errorf("%s is a run of %s, not of %s", saved, c.Protocol, p.Name)
	}
	if err := p.Accepts(&c.Run); err != nil {
		return fmt.Errorf("%s: %w", saved, err)
	}
	_, err = viewer.Write(p, p.New(), c, saved, page)
	return err
}
