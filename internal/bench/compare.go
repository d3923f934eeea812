//go:build unix

package main

import (
	"fmt"
	"path/filepath"
	"strconv"

	"example.com/turnstile/properties"
)

func millions(perSecond float64) string { return fmt.Sprintf("%.2f M messages/s", perSecond/1e6) }

func (b *bench) againstBaseline(work string, messages, seconds float64) {
	ours, theirs := messages/seconds, b.baseline.number(`(\d+) messages/s`)
	row(work, millions(ours), millions(theirs), ours/theirs, "10")
}

func (b *bench) simulate(nodes int) {
	repeats := max(1, 100_000/nodes)
	b.baseline = start("", b.path("baseline"), "heap", strconv.Itoa(nodes), strconv.Itoa(repeats))
	c, _ := b.job("election %d %d", nodes, max(1, 300_000/nodes))
	b.againstBaseline(fmt.Sprintf("Mega-Merger, %d nodes", nodes), c.Count, c.Seconds)
	c, p := b.job("controller %d %d", nodes, max(1, 300_000/nodes))
	b.againstBaseline(fmt.Sprintf("Controller, deep tree of %d nodes (%.0f MB)", nodes, p.peak), c.Count, c.Seconds)
}

func (b *bench) campaigns() {
	fuzz := func(flags ...string) process {
		return start("", append([]string{b.path("turnstile"), "fuzz", "--json", "--runs", "50000", "--nodes", "40", "--requests", "60"}, flags...)...)
	}
	for _, scheduler := range []string{"random", ""} {
		p := fuzz("--workers", "1", "--scheduler", scheduler)
		work := "Campaign, 40 nodes and 60 requests"
		if scheduler == "" {
			work = "The same with the default mix of schedulers"
		}
		b.againstBaseline(work, p.number(`"messages":(\d+),"reached"`), p.cpu)
	}
	one, two := fuzz("--workers", "1"), fuzz("--workers", "2")
	row("The same on two cores, against one", fmt.Sprintf("%.2f s", two.wall), fmt.Sprintf("%.2f s", one.wall), one.wall/two.wall, "1.8")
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
	p := goBenchmark("./invariants/history", "BenchmarkHistory")
	ours, theirs := p.number(`turnstile\s+\d+\s+(\d+) ns/op`)/1e9, p.number(`porcupine\s+\d+\s+(\d+) ns/op`)/1e9
	row("A history of 100000 operations, against Porcupine", seconds(ours), seconds(theirs), theirs/ours, "20")
}

func (b *bench) shrink() {
	p := goBenchmark("./properties/shrink", "Shrink/D4/schedule")
	took, choices := p.number(`(\d+) ns/op`)/1e9, p.number(`([\d.]+) choices`)
	fmt.Printf("| Shrinking a schedule of over 2000 choices | %.0f choices in %s | | | 20 in 1 s |\n", choices, seconds(took))
}

func (b *bench) checks() {
	for _, engine := range []string{"seq", "dist"} {
		checked, _ := b.job("checked %s", engine)
		unchecked, _ := b.job("unchecked %s", engine)
		row("`"+engine+"` with all checks, against none", seconds(checked.Seconds), seconds(unchecked.Seconds), checked.Seconds/unchecked.Seconds, "at most 2")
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
