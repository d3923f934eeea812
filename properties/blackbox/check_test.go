package blackbox_test

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"example.com/turnstile/properties/blackbox"
)

// spy is a test that keeps what it is told.
type spy struct {
	testing.TB
	said string
}

func (s *spy) Name() string                      { return "TestMine/a+b" }
func (s *spy) Log(args ...any)                   { s.said += fmt.Sprintln(args...) }
func (s *spy) Logf(format string, args ...any)   { s.Log(fmt.Sprintf(format, args...)) }
func (s *spy) Errorf(format string, args ...any) { s.Logf("FAILED "+format, args...) }
func (s *spy) Fatalf(format string, args ...any) { s.Errorf(format, args...); runtime.Goexit() }
func (s *spy) Fatal(args ...any)                 { s.Fatalf("%s", fmt.Sprint(args...)) }

func TestCheckSavesAndReplays(t *testing.T) {
	t.Chdir(t.TempDir())
	check := func(s blackbox.Subject, o blackbox.Options, fails bool, want string) {
		t.Helper()
		var test sync.WaitGroup
		spy := &spy{TB: t}
		test.Go(func() { blackbox.Check(spy, s, o) })
		if test.Wait(); fails != strings.Contains(spy.said, "FAILED") || !strings.Contains(spy.said, want) {
			t.Fatalf("want %q and failure %t, got\n%s", want, fails, spy.said)
		}
	}
	generous, few := on("reject", func(n *altered) { n.Grant() }), blackbox.Options{Runs: 20}
	check(trivial, blackbox.Options{Runs: -1}, true, "cannot be negative")
	check(trivial, blackbox.Options{Runs: 20, Requests: 1}, false, "No run reached these cases")
	var once sync.Once
	flaky := on("reject", func(n *altered) { once.Do(n.Grant); n.Reject() })
	check(flaky, few, true, "The nodes must be deterministic")
	check(generous, few, true, `-run '^TestMine$/^a\+b$'`)
	check(generous, few, true, "still fails")
	check(trivial, few, false, ".json passes")
	check(extinction, few, false, "No violation in 20 executions")

	saved, err := filepath.Glob("testdata/counterexamples/*/*.json")
	if err != nil || len(saved) != 1 {
		t.Fatal(saved, err)
	}
	if err := os.WriteFile(saved[0], []byte(`{"version": 1, "protocol": "my-controller"}`), 0o644); err != nil {
		t.Fatal(err)
	}
	check(trivial, few, true, "delete the file if it no longer applies")
}

func TestANameWithASlashIsReplayed(t *testing.T) {
	t.Chdir(t.TempDir())
	generous := on("reject", func(n *altered) { n.Grant() })
	generous.Name = "batches of W/2"
	spy := &spy{TB: t}
	for range 2 {
		blackbox.Check(spy, generous, blackbox.Options{Runs: 20})
	}
	if !strings.Contains(spy.said, "still fails") {
		t.Errorf("the saved run was not replayed:\n%s", spy.said)
	}
}
