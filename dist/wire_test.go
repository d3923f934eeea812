package dist_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/turnstile/dist"
	"example.com/turnstile/dist/apps"
	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
	"example.com/turnstile/properties/controller"
	"example.com/turnstile/properties/trial"
)

func TestGammaCode(t *testing.T) {
	numbers := []int64{0, 1, 2, 3, 1 << 31, model.MaxPermits, 6, model.MaxPermits - 2}
	if read, size := dist.GammaBits(numbers); !slices.Equal(read, numbers) || size != 1+3+3+5+63+125+5+123 {
		t.Errorf("read %v from %d bits", read, size)
	}
}

// The sizes are honest only if the bits are enough: a run that keeps nothing else must go the same way.
func TestProtocolRunsOnTheBitsAlone(t *testing.T) {
	seen, kinds := map[uint8]bool{}, 0
	for i := range uint64(600) {
		run := &model.Run{Schedule: model.Schedule{Scheduler: model.Seeded[i/8%8], Seed: i}}
		kind, r := model.Controllers[i%4], rand.New(rand.NewPCG(i, 7))
		controller.Generate(run, kind, r, trial.Size{Nodes: 1 + r.IntN(30)})
		if i%8 < 4 && i%3 == 0 {
			run.Scenario.M <<= 45
			run.Scenario.W <<= 45
		}
		execute := func(throughWire bool) (events []model.Event, outputs []string) {
			var v invariants.Verdict
			under := controller.Trial{Also: func(e model.Event) { events = append(events, e) }}
			if s := run.Scenario; kind == model.Adaptive {
				app := apps.New([]model.Application{model.Names, model.Routing}[i/4%2])
				app.Reset(s, s.Span(), "", func(o model.Output) { outputs = append(outputs, s.TellOutput(o)) })
				under.Application = app
			}
			net, limit := under.Start(run, trial.Options{}, &v)
			if throughWire {
				kinds = under.System().ThroughWire(seen)
			}
			net.Drain(limit)
			if under.Finish(); v.Failed() {
				t.Fatalf("run %d: %v", i, v.Violations)
			}
			return events, outputs
		}
		events, outputs := execute(false)
		if e, o := execute(true); !slices.Equal(e, events) || !slices.Equal(o, outputs) {
			t.Fatalf("run %d, on the %s controller, goes another way", i, kind)
		}
	}
	if len(seen) != kinds {
		t.Errorf("only %d of the %d kinds of message were sent", len(seen), kinds)
	}
}
