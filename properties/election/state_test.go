package election

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"example.com/turnstile/dist/explore"
	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
	"example.com/turnstile/model/state"
	"example.com/turnstile/properties/trial"
)

// The footprints must keep up with the checkers. An event said not to matter changes nothing, and
// swapping two that do not clash changes neither the checker's state nor its verdict.
func TestFootprints(t *testing.T) {
	var (
		v      invariants.Verdict
		events []model.ElectionEvent
		mm, yy = new(megaMergerTrial), new(yoYoTrial)
	)
	record := observerFunc(func(e model.ElectionEvent) { events = append(events, e) })
	for _, c := range []struct {
		trial.Trial
		tap       func()
		image     func(*state.Image)
		observe   func(model.ElectionEvent)
		footprint func(model.ElectionEvent) (explore.Footprint, bool)
	}{
		{mm, func() { mm.nodes.Reset(&mm.table, "", record) }, mm.checker.Image, mm.checker.Observe, mm.footprint},
		{yy, func() { yy.nodes.Reset(&yy.table, yy.rules, record) }, yy.checker.Image, yy.checker.Observe, yy.footprint},
	} {
		for seed := range uint64(100) {
			run, r := &model.Run{Schedule: model.Schedule{Seed: seed, Reorder: true}}, rand.New(rand.NewPCG(seed, 0))
			generate(run, r, trial.Size{Nodes: 6})
			net, limit := c.Start(run, trial.Options{}, &v)
			c.tap()
			events = nil
			net.Drain(limit)
			var im state.Image
			c.image(&im)
			blank := im.Save(nil)
			after := func(shuffled bool) []byte {
				im.Restore(blank)
				for _, e := range events {
					if _, matters := c.footprint(e); matters || !shuffled {
						c.observe(e)
					}
				}
				return im.Save(nil)
			}
			want := after(false)
			for range 50 * len(events) {
				pair := events[r.IntN(len(events)-1):]
				a, _ := c.footprint(pair[0])
				if b, _ := c.footprint(pair[1]); !a.Clashes(b) {
					pair[0], pair[1] = pair[1], pair[0]
				}
			}
			if !bytes.Equal(after(true), want) || v.Failed() {
				t.Fatalf("%T, seed %d: the order made a difference: %v", c.Trial, seed, v.Violations)
			}
		}
	}
}
