package exhaustive

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/turnstile/dist/explore"
	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
	"example.com/turnstile/model/state"
	"example.com/turnstile/properties"
	"example.com/turnstile/properties/controller"
	"example.com/turnstile/properties/election"
	"example.com/turnstile/properties/trial"
)

// mustFail wants a failure that repeats on the simulator alone, and returns its verdict.
func mustFail(t *testing.T, o *Outcome, err error) *invariants.Verdict {
	t.Helper()
	if err != nil || o.Failure == nil || o.Complete() {
		t.Fatalf("no failure in %d states: %v", o.States, err)
	}
	f, v := o.Failure, new(invariants.Verdict)
	if trial.Execute(f.Protocol.New(), f.Run, trial.Options{}, v); !v.Breaks(f.Claim) {
		t.Fatalf("the replay breaks %v, not %s", v.Violations, f.Claim)
	}
	return v
}

// The explorer gets each erratum's input, but not its schedule.
func TestFindsTheErrata(t *testing.T) {
	for _, id := range strings.Fields("S1 D1 D2 D3 D4 D5 D6 D7 D8 D9 D10 G1 G2 G3 G5 G6 Y1 Y2") {
		t.Run(id, func(t *testing.T) {
			p, saved, err := properties.Load(filepath.Join("../../testdata/errata", id+".json"))
			if err != nil {
				t.Fatal(err)
			}
			c := Case{Protocol: p, Run: &saved.Run}
			o, err := Explore(t.Context(), c)
			if v := mustFail(t, o, err); id == "D1" && !v.Breaks(invariants.NoDeadlock.ID) {
				t.Errorf("got %v, want a deadlock", v.Violations)
			}
			saved.Reading = ""
			explored(t, c, false)
		})
	}
}

func TestFindsThatTheHandshakeNeedsFIFO(t *testing.T) {
	p, saved, err := properties.Load("../../testdata/fifo/handshake.json")
	if err != nil {
		t.Fatal(err)
	}
	c := Case{Protocol: p, Run: &saved.Run}
	o, err := Explore(t.Context(), c)
	mustFail(t, o, err)
	saved.Schedule.Reorder = false
	explored(t, c, false)
}

func TestK6(t *testing.T) {
	if _, o := explored(t, K6(), false); o.States != 12258 || o.Finals != 2 || o.MissChance <= 0 || o.MissChance > 1e-9 {
		t.Errorf("got %+v", o.Counts)
	}
}

func TestAnEndedContextGivesNoVerdict(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	stop()
	if o, err := Explore(ctx, K6()); err != nil || o.Complete() || o.Failure != nil {
		t.Errorf("a search gives %+v, %v", o, err)
	}
	if o, err := sweep("trees").Run(ctx, SweepOptions{}); err != nil || o.Complete() || o.Failure != nil {
		t.Errorf("a sweep gives %+v, %v", o, err)
	}
}

// forgetful leaves node 1 out of the saved state.
type forgetful struct {
	trial.Explorable
	explore.System
}

func (f *forgetful) Open(run *model.Run, j *explore.Journal, v *invariants.Verdict) explore.System {
	f.System = f.Explorable.Open(run, j, v)
	return f
}

func (f *forgetful) Node(v model.NodeID, im *state.Image) {
	if v != 1 {
		f.System.Node(v, im)
	}
}

func TestUnsavedStateIsNoticed(t *testing.T) {
	c, p := K6(), *election.MegaMerger
	p.New = func() trial.Trial { return &forgetful{Explorable: election.MegaMerger.New().(trial.Explorable)} }
	c.Protocol = &p
	if _, err := Explore(t.Context(), c); !errors.Is(err, errAstray) {
		t.Errorf("got %v", err)
	}
}

// A protocol that wraps an explorable trial must not inherit its Open, which would leave its own state out.
func TestOtherProtocolsAreRefused(t *testing.T) {
	for _, p := range properties.Protocols {
		_, own := p.New().(*controller.Trial)
		if own || slices.Contains([]*trial.Protocol{election.MegaMerger, election.YoYo, election.UnprunedYoYo}, p) {
			continue
		}
		if _, err := Explore(t.Context(), Case{Protocol: p, Run: new(model.Run)}); err == nil || !strings.Contains(err.Error(), "cannot save its state") {
			t.Errorf("%s: got %v", p.Name, err)
		}
	}
}
