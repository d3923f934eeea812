package cli

import (
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"example.com/turnstile/invariants"
	"example.com/turnstile/invariants/history"
	"example.com/turnstile/model"
	"example.com/turnstile/properties/trial"
	"example.com/turnstile/properties/viewer"
)

// runFiles names the files in which run and elect keep their run. An empty name asks for none.
type runFiles struct{ saved, page string }

func (f *runFiles) addFlags(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.saved, "save", "", "save the run in this `file`, for replay and shrink")
	cmd.Flags().StringVar(&f.page, "view", "", "write a page that steps through the run to this `file`")
}

// check refuses outputs, f's and the command's others, that would replace the input or each other.
func (f *runFiles) check(input string, others ...string) error {
	outputs, taken := append(others, f.saved, f.page), map[string]bool{}
	for _, path := range outputs {
		if path == "" {
			continue
		}
		whole, err := filepath.Abs(path)
		if err != nil {
			return err
		} else if taken[whole] {
			return fmt.Errorf("%s is named for two outputs, and one would overwrite the other", path)
		}
		taken[whole] = true
	}
	return model.Spare(input, outputs...)
}

// view runs t once more, so that a run that is not viewed pays nothing.
func (f *runFiles) view(p *trial.Protocol, t trial.Trial, run *model.Run, input string) (err error) {
	if f.page != "" {
		_, err = viewer.Write(p, t, &model.Counterexample{Run: *run}, input, f.page)
	}
	return err
}

func (f *runFiles) save(run *model.Run, v *invariants.Verdict) error {
	if f.saved == "" {
		return nil
	}
	c := model.Counterexample{Run: *run}
	if v.Failed() {
		c.Claim = v.Violations[0].Claim
	}
	return c.Save(f.saved)
}

// writeHistory saves the arrivals and answers of a run in the form that check reads.
func writeHistory(path string, s *model.Scenario, events []model.Event, v *invariants.Verdict) error {
	waste := s.W
	for _, c := range v.Costs {
		if c.Claim == invariants.Liveness.ID { // a scenario's own psi and phi promise another waste
			waste = min(c.Bound, model.MaxPermits)
		}
	}
	return model.WriteFile(path, history.Encode(s, waste, events))
}
