//go:build unix

package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"

	"example.com/turnstile/properties"
)

func millions(perSecond float64) string { return fmt.Sprintf("%.2f M messages/s", perSecond/1e6) }

// round is one run of a peer and, straight after it, one of Turnstile.
type round struct{ theirs, ours float64 }

func (r round) ratio() float64 { return r.ours / r.theirs }

// median is the round with the middle ratio. A neighbour on the machine can halve either side's speed.
func median(rounds int, play func() round) round {
	all := make([]round, rounds)
	for i := range all {
		all[i] = play()
	}
	slices.SortFunc(all, func(a, b round) int { return cmp.Compare(a.ratio(), b.ratio()) })
	return all[rounds/2]
}

// againstBaseline compares a job, which gives its messages per CPU second, with the baseline on so many nodes.
func (b *bench) againstBaseline(work string, nodes int, job func() float64) {
	rounds := map[int]int{1_000: 5, 100_000: 3, 1_000_000: 1}[nodes]
	r := median(rounds, func() round {
		if rounds > 1 || b.baselineNodes != nodes { // the largest takes minutes
			b.baseline, b.baselineNodes = start("", b.path("baseline"), "heap", strconv.Itoa(nodes), strconv.Itoa(max(1, 100_000/nodes))), nodes
		}
		return round{b.baseline.number(`(\d+) messages/s`), job()}
	})
	row(work, millions(r.ours), millions(r.theirs), r.ratio(), "10")
}

func (b *bench) simulate(nodes int) {
	var latest process
	job := func(name string) func() float64 {
		return func() float64 {
			var c cost
			c, latest = b.job("%s %d %d", name, nodes, max(1, 300_000/nodes))
			return c.Count / c.Seconds
		}
	}
	b.againstBaseline(fmt.Sprintf("Mega-Merger, %d nodes", nodes), nodes, job("election"))
	b.againstBaseline(fmt.Sprintf("Controller, deep tree of %d nodes", nodes), nodes, job("controller"))
	if nodes == 1_000_000 {
		fmt.Printf("| Its peak memory | %.0f MB | | | 500 MB |\n", latest.peak)
	}
}

func (b *bench) campaigns() {
	fuzz := func(flags ...string) process {
		return start("", append([]string{b.path("turnstile"), "fuzz", "--json", "--runs", "25000", "--nodes", "40", "--requests", "60"}, flags...)...)
	}
	under := func(scheduler string) func() float64 {
		return func() float64 {
			p := fuzz("--workers", "1", "--scheduler", scheduler)
			return p.number(`"messages":(\d+),"reached"`) / p.cpu
		}
	}
	b.againstBaseline("Campaign, 40 nodes and 60 requests", 1_000, under("random"))
	b.againstBaseline("The same with the default mix of schedulers", 1_000, under(""))
	r := median(5, func() round { return round{fuzz("--workers", "1").wall, fuzz("--workers", "2").wall} })
	row("The same on two cores, against one", seconds(r.ours), seconds(r.theirs), 1/r.ratio(), "1.8")
}

// memory follows simulate at a million nodes.
func (b *bench) memory() {
	b.job("graph %d %s", 1_000_000, b.path("graph.txt"))
	ours, theirs := start("", b.path("turnstile"), "elect", b.path("graph.txt")).peak, b.baseline.peak
	row("Peak memory of `elect` on a file of 1000000 nodes", fmt.Sprintf("%.0f MB", ours), fmt.Sprintf("%.0f MB", theirs), theirs/ours, "4")
}

func seconds(s float64) string { return fmt.Sprintf("%.3g s", s) }

func (b *bench) explore() {
	for _, graph := range []string{"k6", "petersen"} {
		spin := start("", "sh", filepath.Join(b.peers, "spin", "run.sh"), graph)
		theirs := spin.number(`cpu: ([\d.]+) user`) + spin.number(`([\d.]+) sys`)
		c, p := b.job("explore %s", graph)
		row("All schedules of "+graph+", against SPIN", seconds(c.Seconds), seconds(theirs), theirs/c.Seconds, "10")
		if peak := spin.number(`peak (\d+) KiB`) * 1024 / 1e6; graph == "petersen" {
			row("Its peak memory", fmt.Sprintf("%.0f MB", p.peak), fmt.Sprintf("%.0f MB", peak), peak/p.peak, "10")
		}
	}
}

func goBenchmark(pkg, pattern string) process {
	return start("", "go", "test", pkg, "-run", "^$", "-bench", pattern, "-cpu", "1", "-benchtime", "3x")
}

func (b *bench) history() {
	r := median(3, func() round {
		p := goBenchmark("./invariants/history", "BenchmarkHistory")
		return round{p.number(`porcupine\s+\d+\s+(\d+) ns/op`) / 1e9, p.number(`turnstile\s+\d+\s+(\d+) ns/op`) / 1e9}
	})
	row("A history of 100000 operations, against Porcupine", seconds(r.ours), seconds(r.theirs), 1/r.ratio(), "20")
}

func (b *bench) shrink() {
	p := goBenchmark("./properties/shrink", "Shrink/D4/schedule")
	took, choices := p.number(`(\d+) ns/op`)/1e9, p.number(`([\d.]+) choices`)
	fmt.Printf("| Shrinking a schedule of over 2000 choices | %.0f choices in %s | | | 20 in 1 s |\n", choices, seconds(took))
}

func (b *bench) checks() {
	for _, engine := range []string{"seq", "dist"} {
		r := median(3, func() round {
			unchecked, _ := b.job("unchecked %s", engine)
			checked, _ := b.job("checked %s", engine)
			return round{unchecked.Seconds, checked.Seconds}
		})
		row("`"+engine+"` with all checks, against none", seconds(r.ours), seconds(r.theirs), r.ratio(), "at most 2")
	}
}

// scaling has no peer. A rate that falls with the size would show a cost that the messages do not explain.
func (b *bench) scaling() {
	fmt.Println("\n| Protocol | 5 nodes | 50 nodes | 500 nodes |\n|---|--:|--:|--:|")
	for _, name := range properties.Names() {
		fmt.Printf("| `%s` |", name)
		for _, size := range [][2]int{{5, 50_000}, {50, 5_000}, {500, 128}} {
			nodes := strconv.Itoa(size[0])
			p := start("", b.path("turnstile"), "fuzz", "--json", "--workers", "1", "--protocol", name,
				"--nodes", nodes, "--requests", nodes, "--runs", strconv.Itoa(size[1]))
			fmt.Printf(" %.1f |", p.number(`"messages":(\d+),"reached"`)/p.cpu/1e6)
		}
		fmt.Println()
	}
}
