package properties_test

import (
	"context"
	"flag"
	"math"
	"os"
	"strconv"
	"testing"
	"time"

	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
	"example.com/turnstile/properties"
	"example.com/turnstile/properties/check"
	"example.com/turnstile/properties/trial"
)

var (
	seed     = flag.Uint64("turnstile.seed", properties.TestSeed, "seed of the campaigns and of rapid")
	runs     = flag.Int64("turnstile.runs", properties.TestRuns, "executions of each protocol")
	duration = flag.Duration("turnstile.time", 0, "share this much time among the protocols, instead of counting runs")
)

func TestMain(m *testing.M) {
	if flag.Parse(); flag.Lookup("rapid.seed").Value.String() == "0" {
		_ = flag.Set("rapid.seed", strconv.FormatUint(*seed, 10))
	}
	os.Exit(m.Run())
}

func eachProtocol(t *testing.T, f func(*testing.T, *trial.Protocol)) {
	for _, p := range properties.Protocols {
		t.Run(p.Name, func(t *testing.T) { f(t, p) })
	}
}

func protocol(t testing.TB, name string) *trial.Protocol {
	p, err := properties.Lookup(name)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// TestCampaign is the main job: every claim, on every protocol, with every hard case reached.
func TestCampaign(t *testing.T) {
	eachProtocol(t, func(t *testing.T, p *trial.Protocol) {
		ctx, c := t.Context(), properties.Campaign{Protocol: p, Runs: *runs / max(p.Weight, 1), Seed: *seed}
		if *duration > 0 {
			var stop context.CancelFunc
			ctx, stop = context.WithTimeout(ctx, *duration/time.Duration(len(properties.Protocols)))
			defer stop()
			c.Runs = math.MaxInt64
		}
		outcome := check.Campaign(ctx, t, c)
		if unreached := outcome.Unreached(invariants.PaperScaleMarks()); p.Name == string(model.Basic) && outcome.Failure == nil && len(unreached) > 0 {
			t.Errorf("no run reached these cases: %q", unreached)
		}
	})
}

func TestRapid(t *testing.T) {
	eachProtocol(t, func(t *testing.T, p *trial.Protocol) {
		c := properties.Campaign{Protocol: p, Size: trial.Size{Nodes: 200, Requests: 200}}
		if checked := check.Property(t, p, check.Runs(c)); checked < 20 && !t.Failed() {
			t.Errorf("rapid ran only %d cases", checked)
		}
	})
}

// TestGoroutines is for go test -race.
func TestGoroutines(t *testing.T) {
	eachProtocol(t, func(t *testing.T, p *trial.Protocol) {
		unmarked := *p
		unmarked.Marks = nil // what the Go scheduler reaches is not ours to demand
		check.Campaign(t.Context(), t, properties.Campaign{Protocol: &unmarked, Runs: *runs / 200, Seed: *seed, Scheduler: model.Goroutines})
	})
}

// The basic controller needs FIFO links only for its handshakes, so without them it does not.
func TestReorderingLinks(t *testing.T) {
	p := *protocol(t, "basic")
	p.Marks = nil
	outcome := check.Campaign(t.Context(), t, properties.Campaign{Protocol: &p, Runs: *runs / 4, Seed: *seed, Reorder: true})
	for _, mark := range []string{"item 1b: a climbing agent meets a reject node", "a reject node adopts a child (D6)", "a grant follows a reject (D3)"} {
		if outcome.Reached[mark] == 0 {
			t.Errorf("no run reached %q", mark)
		}
	}
}

func FuzzBasic(f *testing.F) { check.Fuzz(f, properties.Campaign{Protocol: protocol(f, "basic")}) }

func FuzzIterated(f *testing.F) {
	check.Fuzz(f, properties.Campaign{Protocol: protocol(f, "iterated")})
}

func FuzzAdaptive(f *testing.F) {
	check.Fuzz(f, properties.Campaign{Protocol: protocol(f, "adaptive")})
}
