//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"syscall"
	"time"
)

// process is what a child printed and used.
type process struct {
	output    string
	cpu, wall float64 // seconds
	peak      float64 // MB
}

func start(dir string, args ...string) process {
	cmd, began := exec.Command(args[0], args[1:]...), time.Now()
	cmd.Dir = dir
	output, err := cmd.CombinedOutput()
	if err != nil {
		log.Fatalf("%v: %v\n%s", args, err, output)
	}
	state := cmd.ProcessState
	peak := float64(state.SysUsage().(*syscall.Rusage).Maxrss) / 1e6
	if runtime.GOOS != "darwin" {
		peak *= 1024
	}
	return process{string(output), (state.UserTime() + state.SystemTime()).Seconds(), time.Since(began).Seconds(), peak}
}

// number is the number that the pattern's one group captures in the output.
func (p process) number(pattern string) float64 {
	m := regexp.MustCompile(pattern).FindStringSubmatch(p.output)
	if m == nil {
		log.Fatalf("no %s in:\n%s", pattern, p.output)
	}
	x, err := strconv.ParseFloat(m[1], 64)
	must(err)
	return x
}

type bench struct {
	peers, dir    string
	baseline      process // its latest run
	baselineNodes int
}

func (b *bench) path(name string) string { return filepath.Join(b.dir, name) }

func (b *bench) build() {
	start(filepath.Join(b.peers, "baseline"), "go", "build", "-o", b.path("baseline"), ".")
	start("", "go", "build", "-o", b.path("turnstile"), "./cmd/turnstile")
}

// job runs one of jobs.go in a process of its own, so that its memory can be measured.
func (b *bench) job(format string, args ...any) (cost, process) {
	self, err := os.Executable()
	must(err)
	p := start("", self, "-job", fmt.Sprintf(format, args...))
	var c cost
	must(json.Unmarshal([]byte(p.output), &c))
	return c, p
}

func row(work, ours, theirs string, ratio float64, goal string) {
	fmt.Printf("| %s | %s | %s | %.1f | %s |\n", work, ours, theirs, ratio, goal)
}
