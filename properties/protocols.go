package properties

import (
	"fmt"
	"slices"
	"strings"

	"example.com/turnstile/model"
	"example.com/turnstile/properties/apps"
	"example.com/turnstile/properties/controller"
	"example.com/turnstile/properties/election"
	"example.com/turnstile/properties/trial"
)

// Protocols lists every protocol. One that is added here is fuzzed, shrunk and replayed like the rest.
var Protocols = []*trial.Protocol{
	controller.Protocol(model.Basic),
	controller.Protocol(model.Iterated),
	controller.Protocol(model.Adaptive),
	controller.Protocol(model.Trivial),
	apps.Protocol(model.Tokens),
	apps.Protocol(model.Estimate),
	apps.Protocol(model.Names),
	apps.Protocol(model.Ancestry),
	apps.Protocol(model.Routing),
	apps.Protocol(model.NCA),
	apps.Protocol(model.Distance),
	election.MegaMerger,
	election.YoYo,
	election.UnprunedYoYo,
	election.System,
	election.YoYoSystem,
}

// Names lists the names of the protocols.
func Names() (names []string) {
	for _, p := range Protocols {
		names = append(names, p.Name)
	}
	return names
}

// Lookup finds a protocol by name.
func Lookup(name string) (*trial.Protocol, error) {
	if i := slices.Index(Names(), strings.ToLower(name)); i >= 0 {
		return Protocols[i], nil
	}
	return nil, fmt.Errorf("unknown protocol %q: use one of %s", name, strings.Join(Names(), ", "))
}

// ForReading finds the first protocol that has a reading. For the empty one that is the basic controller.
func ForReading(reading model.Reading) (*trial.Protocol, error) {
	var known []model.Reading
	for _, p := range Protocols {
		if p.Reads(reading) == nil {
			return p, nil
		}
		for _, r := range p.Readings {
			if !slices.Contains(known, r) {
				known = append(known, r)
			}
		}
	}
	return nil, fmt.Errorf("unknown reading %q: use one of %v", reading, known)
}

// Load reads a saved run, and finds its protocol.
func Load(path string) (*trial.Protocol, *model.Counterexample, error) {
	c, err := model.LoadCounterexample(path)
	if err != nil {
		return nil, nil, err
	}
	p, err := Lookup(c.Protocol)
	if err == nil {
		err = p.Accepts(&c.Run)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", path, err)
	}
	return p, c, nil
}
