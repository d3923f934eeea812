package cli

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

func invokeWithInput(cmd *cobra.Command, input string, args ...string) (string, error) {
	var out strings.Builder
	cmd.SilenceUsage = true
	cmd.SetArgs(args)
	cmd.SetIn(strings.NewReader(input))
	cmd.SetOut(&out)
	cmd.SetErr(&out)
	err := cmd.Execute()
	return out.String(), err
}

func TestCheckTellsBadInputFromViolation(t *testing.T) {
	out, err := invokeWithInput(checkCommand(), "", "../../testdata/histories/invalid.jsonl")
	if !errors.Is(err, violated) || !strings.Contains(out, `line 7: request "south-1" is grant number 3, but M is 2`) {
		t.Error(err, out)
	}
	out, err = invokeWithInput(checkCommand(), `{"M": 1}`, "-")
	if errors.Is(err, violated) || !strings.Contains(out, "standard input: line 1: ") {
		t.Error(err, out)
	}
}

func TestCheckReadsWhatRunWrites(t *testing.T) {
	dir := t.TempDir()
	// With its own phi, the second scenario strands more than W.
	stranding, path := filepath.Join(dir, "stranding.json"), filepath.Join(dir, "history.jsonl")
	if err := os.WriteFile(stranding, []byte(`{"M": 4, "W": 1, "U": 2, "phi": 4, "parents": [-1, 0],
		"requests": [{"op": "event", "at": 0}, {"op": "event", "at": 1}]}`), 0o644); err != nil {
		t.Fatal(err)
	}
	counts := regexp.MustCompile(`\d+ requests: .*`)
	for _, scenario := range []string{"../../testdata/scenarios/churn.json", stranding} {
		for _, flag := range []string{"--engine=seq", "--engine=dist", "--scheduler=goroutines"} {
			ran, err := invokeWithInput(runCommand(), "", scenario, flag, "--history", path)
			if err != nil {
				t.Fatal(err, ran)
			}
			checked, err := invokeWithInput(checkCommand(), "", path)
			if want := counts.FindString(ran); err != nil || want == "" || counts.FindString(checked) != want {
				t.Errorf("%s %s: %v; run said\n%scheck said\n%s", scenario, flag, err, ran, checked)
			}
		}
	}
}
