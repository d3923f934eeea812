package model

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func loadSaved(t *testing.T, text string) (*Counterexample, error) {
	path := filepath.Join(t.TempDir(), "run.json")
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return LoadCounterexample(path)
}

func TestSavedRunAsPeopleTypeIt(t *testing.T) {
	c, err := loadSaved(t, `{"version": 1.0, "protocol": "basic", "claim": "Safety", "reading": "d4", "schedule": {"scheduler": "PCT"}}`)
	if err != nil || c.Claim != "safety" || c.Reading != D4 || c.Schedule.Scheduler != PCT {
		t.Errorf("got %+v, %v", c, err)
	}
}

func TestBadSavedRuns(t *testing.T) {
	for text, want := range map[string]string{
		everyOp: "run a scenario with --save",
		`{"version": 2, "protocol": "basic", "new": 1}`:                  "version is 2",
		`{"version": 1, "protocol": "basic", "claim": 3}`:                "field claim cannot hold number",
		`{"version": 1, "protocol": "basic", "schedule": {"seed": "x"}}`: "field schedule.seed cannot hold string",
	} {
		if _, err := loadSaved(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.100s\n got %v\nwant %s", text, err, want)
		}
	}
}
