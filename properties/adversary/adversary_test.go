package adversary_test

import (
	"path/filepath"
	"testing"

	"example.com/turnstile/properties"
	"example.com/turnstile/properties/adversary"
)

func goal(t *testing.T, name string) *adversary.Goal {
	for _, g := range adversary.Goals {
		if g.Name == name {
			return g
		}
	}
	t.Fatalf("no goal %s", name)
	return nil
}

// These are the figures of docs/tightness.md.
func TestSavedWorstCases(t *testing.T) {
	for file, want := range map[string]struct {
		goal            string
		measured, bound int64
	}{
		"election-on-trees": {"election-on-trees", 416, 831},
		"election":          {"election", 1402, 1675},
		"level":             {"level", 6, 6},
		"messages":          {"messages", 14639, 502400},
		"mobile-waste":      {"mobile-waste", 3, 128},
		"moves":             {"moves", 3625, 100480},
		"psi-2":             {"mobile-waste", 614, 256},
		"psi-4":             {"mobile-waste", 310, 256},
		"waste":             {"waste", 2016, 4096},
	} {
		p, c, err := properties.Load(filepath.Join("..", "..", "testdata", "worst", file+".json"))
		if err != nil {
			t.Fatal(err)
		}
		if got := goal(t, want.goal).Measure(p, &c.Run); got.Measured != want.measured || got.Bound != want.bound || len(got.Violations) > 0 {
			t.Errorf("%s: %d of %d, want %d of %d; %v", file, got.Measured, got.Bound, want.measured, want.bound, got.Violations)
		}
	}
}

func TestSearchClimbs(t *testing.T) {
	for _, s := range []adversary.Search{
		{Goal: goal(t, "mobile-waste"), Nodes: 40, Psi: 2},
		{Goal: goal(t, "messages"), Nodes: 12},
		{Goal: goal(t, "election"), Nodes: 8},
		{Goal: goal(t, "election-on-trees"), Nodes: 8},
	} {
		start, _ := s.Run(t.Context())
		s.Steps = 3000
		end, err := s.Run(t.Context())
		if err != nil || len(end.Violations) > 0 || end.Steps != s.Steps || end.Ratio() < 1.1*start.Ratio() {
			t.Errorf("%s: from %+v to %+v: %v", s.Goal.Name, start.Cost, end, err)
		}
	}
}
