package model

import (
	"encoding/json"
	"fmt"
	"strings"
)

// counterexampleVersion is the version of the counterexample format.
const counterexampleVersion = 1

// Counterexample is a saved run, of any protocol, with what it shows.
type Counterexample struct {
	// Claim is the id of the claim that the run breaks. It is empty for a run kept for another reason.
	Claim string `json:"claim,omitempty"`
	// Note is for people.
	Note string `json:"note,omitempty"`
	Run
}

type counterexampleFile struct {
	Version integer `json:"version"`
	*Counterexample
}

// LoadCounterexample reads a saved run. It does not check that the run suits its protocol.
func LoadCounterexample(path string) (*Counterexample, error) {
	text, err := readText(path)
	if err != nil {
		return nil, err
	}
	// A later version may have new fields, so its number is looked at first.
	var head struct {
		Version  integer
		Protocol string
	}
	f := counterexampleFile{Counterexample: new(Counterexample)}
	if err = json.Unmarshal(text, &head); err == nil && head.Protocol == "" {
		err = fmt.Errorf("not a saved run: it names no protocol; run a scenario with --save to make one")
	} else if err == nil && head.Version != counterexampleVersion {
		err = fmt.Errorf("version is %d: this release reads version %d", head.Version, counterexampleVersion)
	} else {
		err = decodeStrict(text, &f)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	f.Reading, f.Claim = Reading(strings.ToUpper(string(f.Reading))), strings.ToLower(f.Claim)
	f.Schedule.Scheduler = Scheduler(strings.ToLower(string(f.Schedule.Scheduler)))
	return f.Counterexample, nil
}

// Encode returns the text of c's file.
func (c *Counterexample) Encode() ([]byte, error) {
	return encodeReadably(counterexampleFile{counterexampleVersion, c})
}

// Save writes c with [WriteFile].
func (c *Counterexample) Save(path string) error {
	text, err := c.Encode()
	if err != nil {
		return err
	}
	return WriteFile(path, text)
}
