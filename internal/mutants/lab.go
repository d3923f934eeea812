package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/turnstile/internal/mutants/hunt"
)

// limits runs a mutated program at the lowest priority, with two CPU minutes and 1 GB of memory.
const limits = `ulimit -t 120; ulimit -d 1048576; exec nice -n 19 "$@"`

var (
	blamed     = regexp.MustCompile(`mutant(\d+):\d+`)
	failedTest = regexp.MustCompile(`--- FAIL: (\S+)`)
	fatalError = regexp.MustCompile(`(?m)^(?:fatal error|panic): (.*)`)
)

// lab builds the mutants of one suite, and runs each in a process of its own.
type lab struct {
	root, dir string
	mutants   []*mutant // by number less one; nil for a mechanical change that does not compile
}

// build makes the probe, or for the checkers the tests of their packages.
func (l *lab) build(ctx context.Context) error {
	commands := [][]string{{"build", "-o", l.program("probe"), "./internal/mutants/probe"}}
	if l.mutants[0].suite == checkers {
		commands = nil
		for _, pkg := range l.each(testedBy) {
			commands = append(commands, []string{"test", "-c", "-vet=off", "-o", l.program(pkg), "./" + pkg})
		}
	}
	for len(commands) > 0 {
		files, err := weave(l.mutants)
		if err != nil {
			return err
		}
		overlay, err := writeOverlay(l.root, l.dir, files)
		if err != nil {
			return err
		}
		// Flags for the compiler go to this module alone, so that the libraries stay in the cache.
		args := slices.Insert(slices.Clone(commands[0]), 1, "-overlay", overlay, "-gcflags=./...=-e -dwarf=false", "-ldflags=-s -w")
		cmd := exec.CommandContext(ctx, "go", args...)
		cmd.Dir = l.root
		if output, err := cmd.CombinedOutput(); err == nil {
			commands = commands[1:]
		} else if err := l.discard(string(output), err); err != nil {
			return err
		}
	}
	return nil
}

// discard takes out the mechanical mutants that the compiler refuses. A patch must compile.
func (l *lab) discard(output string, failure error) error {
	matches := blamed.FindAllStringSubmatch(output, -1)
	if matches == nil {
		return fmt.Errorf("go: %w\n%s", failure, output)
	}
	for _, match := range matches {
		number, _ := strconv.Atoi(match[1])
		if m := l.mutants[number-1]; m != nil && m.what != "" {
			return fmt.Errorf("%s, which is %s below, does not compile:\n%s", m.name, "mutant"+match[1], output)
		}
		l.mutants[number-1] = nil
	}
	return nil
}

// each gathers what f gives for the mutants, without repeats.
func (l *lab) each(f func(*mutant) []string) (all []string) {
	for _, m := range l.mutants {
		if m != nil {
			all = append(all, f(m)...)
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

func (l *lab) program(name string) string {
	return filepath.Join(l.dir, strings.ReplaceAll(name, "/", "_"))
}

// run returns an error only if the program fails.
func (l *lab) run(ctx context.Context, number int, dir, program string, args ...string) (stdout, stderr []byte, err error) {
	var out, errs bytes.Buffer
	cmd := exec.CommandContext(ctx, "sh", append([]string{"-c", limits, "sh", l.program(program)}, args...)...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &out, &errs
	cmd.Env = append(os.Environ(), "GOMAXPROCS=1", fmt.Sprintf("%s=%d", selector, number))
	err = cmd.Run()
	return out.Bytes(), errs.Bytes(), err
}

// probe runs campaigns with one mutant live, or with none if number is 0.
func (l *lab) probe(ctx context.Context, number int, order hunt.Order) (result hunt.Result) {
	text, _ := json.Marshal(order)
	stdout, stderr, err := l.run(ctx, number, l.dir, "probe", string(text))
	if len(stdout) == 0 {
		return crash(stderr, err)
	}
	for reports := json.NewDecoder(bytes.NewReader(stdout)); reports.Decode(&result) == nil; {
	}
	return result
}

// test runs the tests of packages in the same way.
func (l *lab) test(ctx context.Context, number int, packages []string) hunt.Result {
	for _, pkg := range packages {
		stdout, stderr, err := l.run(ctx, number, filepath.Join(l.root, pkg), pkg, "-test.failfast")
		if match := failedTest.FindSubmatch(stdout); match != nil {
			return hunt.Result{Means: hunt.Test, By: string(match[1])}
		} else if err != nil {
			return crash(stderr, err)
		}
	}
	return hunt.Result{}
}

func crash(stderr []byte, err error) hunt.Result {
	if match := fatalError.FindSubmatch(stderr); match != nil {
		return hunt.Result{Means: hunt.Crash, By: string(match[1])}
	}
	return hunt.Result{Means: hunt.Crash, By: strings.TrimSpace(fmt.Sprintf("%v %.200s", err, stderr))}
}
