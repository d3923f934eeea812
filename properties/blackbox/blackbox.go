// Package blackbox checks your own (M,W)-controller or leader election from go test.
//
// Write a [ControllerNode] or an [ElectionNode] with a message type of your own, describe it in a
// [Controller] or an [Election], and call [Check]. It runs the nodes on generated workloads under
// adversarial schedulers, looks only at what they decide and how much they send, and shrinks the
// first failure to a short story.
//
// Nodes must be deterministic, or a failure cannot be shrunk and repeated: no clock, goroutine or
// unseeded randomness, and no sending in the order of a map. They must share no state, and must
// not change a message's slices or maps after sending it.
//
// It imports model, dist, invariants, properties and testing.
package blackbox

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"example.com/turnstile/model"
	"example.com/turnstile/properties"
	"example.com/turnstile/properties/shrink"
	"example.com/turnstile/properties/trial"
)

// Subject is a [Controller] or an [Election].
type Subject interface {
	// Protocol is the subject as the rest of the library knows it, for [properties.Tell] and
	// [properties.Campaign].
	Protocol() *trial.Protocol
}

// Options size a search. The zero value suits a unit test.
type Options struct {
	// Runs is how many executions to check. The default is 2,000.
	Runs int64
	// Seed picks the executions. The same seed gives the same ones.
	Seed uint64
	// Nodes and Requests are exact. Where one is 0, each run draws it.
	Nodes, Requests int
	// Reorder lets a message overtake an earlier one between the same two nodes.
	Reorder bool
}

// Check fails the test if some execution of s breaks a claim. It shrinks that execution, tells its
// story, and saves it in the test's own folder under testdata/counterexamples. Saved executions are
// replayed first, so running the test again repeats the failure, and after the fix guards against it.
func Check(t testing.TB, s Subject, o Options) {
	t.Helper()
	dir, err := filepath.Abs(filepath.Join("testdata", "counterexamples", folder(t.Name())))
	if err != nil {
		t.Fatal(err)
	}
	p := s.Protocol()
	if !replaySaved(t, p, dir) {
		return
	}
	outcome, err := o.campaign(t.Context(), p)
	if err != nil {
		t.Fatal(err)
	}
	f := outcome.Failure
	if f == nil {
		t.Log(summary(outcome, p))
		return
	}
	note := fmt.Sprintf("Shrunk from run %d of %s, with seed %d.", f.Number, t.Name(), o.Seed)
	small := shrink.Run(t.Context(), p, f.Run, f.Claim)
	if !properties.Tell(p, small).Verdict.Breaks(f.Claim) {
		t.Fatalf("Run %d with seed %d broke the claim %q, but the failure does not repeat. The nodes must be deterministic: "+
			"look for shared state, randomness, a clock, or sending in the order of a map.", f.Number, o.Seed, f.Claim)
	}
	finding, err := properties.Keep(p, small, f.Claim, note, dir)
	if err != nil {
		t.Fatalf("%s\n%sIt cannot be saved: %v", note, finding.Story, err)
	}
	t.Errorf("%s\n%sSaved as %s. This test replays it first from now on:\n  %s", note, finding.Story, finding.Path, command(t.Name()))
}

// Search is Check without a test and without files. It returns what the campaign did and, if a
// claim failed, the story of the shrunk execution.
func Search(ctx context.Context, s Subject, o Options) (*properties.Outcome, *properties.Story, error) {
	p := s.Protocol()
	outcome, err := o.campaign(ctx, p)
	if err != nil || outcome.Failure == nil {
		return outcome, nil, err
	}
	f := outcome.Failure
	story := properties.Tell(p, shrink.Run(ctx, p, f.Run, f.Claim))
	story.Lead(f.Claim)
	return outcome, story, nil
}

// campaign has one worker, as a user's New need not be safe to call from two.
func (o Options) campaign(ctx context.Context, p *trial.Protocol) (*properties.Outcome, error) {
	c := properties.Campaign{Protocol: p, Runs: cmp.Or(o.Runs, 2000), Seed: o.Seed,
		Size: trial.Size{Nodes: o.Nodes, Requests: o.Requests}, Reorder: o.Reorder, Workers: 1}
	return c.Run(ctx)
}

// replaySaved tells whether every execution saved in dir passes. A test may check several
// subjects, so it passes over the files of other protocols.
func replaySaved(t testing.TB, p *trial.Protocol, dir string) bool {
	t.Helper()
	var paths []string
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error { // a slash in a Name makes a folder
		if err == nil && !entry.IsDir() && filepath.Ext(path) == ".json" {
			paths = append(paths, path)
		}
		return err
	})
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		t.Fatal(err)
	}
	for _, path := range paths {
		c, err := model.LoadCounterexample(path)
		if err != nil {
			t.Fatal(err)
		} else if c.Protocol != p.Name {
			continue
		} else if err := p.Accepts(&c.Run); err != nil {
			t.Fatalf("%s: %v; delete the file if it no longer applies", path, err)
		}
		story := properties.Tell(p, &c.Run)
		if story.Lead(c.Claim); story.Verdict.Failed() {
			t.Errorf("The saved counterexample %s still fails.\n%s", path, story)
			return false
		}
		t.Logf("The saved counterexample %s passes.", path)
	}
	return true
}

// summary states the scope of a campaign that found nothing.
func summary(o *properties.Outcome, p *trial.Protocol) string {
	text := fmt.Sprintf("No violation in %d executions and %d messages.", o.Executions, o.Messages)
	for _, c := range o.Costs {
		text += fmt.Sprintf("\nClosest to its bound, of %d runs: %s, %d of %d.", c.Runs, c.What, c.Measured, c.Bound)
	}
	if unreached := o.Unreached(p.Marks); len(unreached) > 0 {
		text += fmt.Sprintf("\nNo run reached these cases: %q.", unreached)
	}
	return text
}

var unportable = regexp.MustCompile(`[^\w-]`)

// folder is a file name that no other test has.
func folder(test string) string {
	name := unportable.ReplaceAllString(test, "_")
	if name != test {
		sum := sha256.Sum256([]byte(test))
		name = fmt.Sprintf("%.100s-%x", name, sum[:4])
	}
	return name
}

// command runs one test of the package in the working directory, from anywhere.
func command(test string) string {
	dir, _ := os.Getwd() // it has just served filepath.Abs
	pattern := "^" + strings.ReplaceAll(regexp.QuoteMeta(test), "/", "$/^") + "$"
	return fmt.Sprintf("go test -C %s -run %s", properties.ShellWord(dir), properties.ShellWord(pattern))
}
