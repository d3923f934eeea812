//go:build unix

// Command bench runs Turnstile and its peers back to back, and prints ratios of CPU time.
// See docs/speed.md.
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
	"regexp"
	"strings"
)

func main() {
	peers := flag.String("peers", "../shared/peers", "`folder` with the peers: baseline and spin")
	only := flag.String("only", "", "run the comparisons whose names match this `regexp`")
	job := flag.String("job", "", "do one of Turnstile's jobs and print its cost; the comparisons start these")
	flag.Parse()
	log.SetFlags(0)
	if *job != "" {
		must(json.NewEncoder(os.Stdout).Encode(do(strings.Fields(*job))))
		return
	}
	selected, err := regexp.Compile(*only)
	must(err)
	dir, err := os.MkdirTemp("", "turnstile-bench")
	must(err)
	defer os.RemoveAll(dir)
	b := &bench{peers: *peers, dir: dir}
	b.build()
	fmt.Println("| Work | Turnstile | Peer | Ratio | Goal |\n|---|---|---|---|---|")
	for _, c := range []struct {
		name string
		run  func()
	}{
		{"small", func() { b.simulate(1_000); b.campaigns() }},
		{"medium", func() { b.simulate(100_000) }},
		{"large", func() { b.simulate(1_000_000); b.memory() }},
		{"explore", b.explore},
		{"history", b.history},
		{"shrink", b.shrink},
		{"checks", b.checks},
		{"scaling", b.scaling},
	} {
		if selected.MatchString(c.name) {
			c.run()
		}
	}
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
