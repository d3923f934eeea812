package cli

import (
	"cmp"
	"fmt"
	"runtime/debug"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
	"example.com/turnstile/properties"
	"example.com/turnstile/properties/controller"
	"example.com/turnstile/properties/trial"
)

func runCommand() *cobra.Command {
	var (
		run             model.Run
		files           runFiles
		engine, history string
	)
	cmd := &cobra.Command{
		Use:     "run SCENARIO",
		Short:   "Run a scenario on a controller and check every claim",
		Example: "  turnstile run testdata/scenarios/churn.json --engine dist --seed 7",
		Args:    oneFile("scenario file"),
		RunE: func(cmd *cobra.Command, args []string) error {
			run.Sequential = engine == "seq"
			p, err := loadScenario(args[0], &run)
			if err = cmp.Or(err, files.check(args[0], history)); err != nil {
				return err
			}
			t := p.New()
			switch sequential := controller.IsSequential(run.Reading); {
			case engine != "" && engine != "seq" && engine != "dist":
				return fmt.Errorf("--engine is %q: use seq or dist", engine)
			case engine == "dist" && sequential, engine == "seq" && run.Reading != "" && !sequential:
				return fmt.Errorf("reading %s does not concern the %s engine", run.Reading, engine)
			}
			if _, ok := t.(*controller.Trial); history != "" && !ok {
				return fmt.Errorf("--history is for controllers, and %s is not one", p.Name)
			}
			if err := files.view(p, t, &run, args[0]); err != nil {
				return err
			}
			return execute(cmd, t, &run, files, history)
		},
	}
	cmd.Flags().StringVar(&engine, "engine", "", "seq, or dist, whose execution is then reduced to seq (default dist)")
	cmd.Flags().StringVar(&run.Protocol, "protocol", "", "a controller or an application, in place of the scenario's own controller")
	cmd.Flags().StringVar(&history, "history", "", "write the requests and answers in this `file`, for check")
	cmd.Flags().Func("beta", "the `factor` within which the tokens and estimate applications are right (default 2)", func(text string) error {
		beta, err := strconv.ParseFloat(text, 64)
		run.Beta = model.Factor(beta)
		return cmp.Or(err, run.Beta.Validate())
	})
	scheduleFlags(cmd, &run.Schedule, model.Random)
	readingFlag(cmd, &run.Reading)
	files.addFlags(cmd)
	return cmd
}

// loadScenario reads the input of run, whose flags are set, and finds its protocol.
func loadScenario(path string, run *model.Run) (p *trial.Protocol, err error) {
	if run.Scenario, err = model.LoadScenario(path); err != nil {
		return nil, err
	}
	debug.FreeOSMemory() // a large file's text would otherwise add to the run's peak
	if p, err = properties.Lookup(cmp.Or(run.Protocol, string(run.Scenario.Kind()))); err != nil {
		return nil, err
	}
	if run.Protocol = p.Name; slices.Contains(model.Controllers, model.Controller(p.Name)) {
		run.Scenario.Controller = model.Controller(p.Name)
	}
	return p, p.Accepts(run)
}

// execute checks one valid run, saves it and its history where those name files, and reports it.
func execute(cmd *cobra.Command, t trial.Trial, run *model.Run, files runFiles, history string) error {
	var (
		v       invariants.Verdict
		result  fmt.Stringer
		options trial.Options
		events  []model.Event
	)
	if history != "" {
		options.Exchange = func(e model.Event) { events = append(events, e) }
	}
	trial.Execute(t, run, options, &v)
	trial.Protect(&v, func() { result = t.Result() })
	if err := files.save(run, &v); err != nil {
		return err
	}
	if history != "" {
		if err := writeHistory(history, run.Scenario, events, &v); err != nil {
			return err
		}
	}
	return report(cmd, result, verdictOf(&v))
}
