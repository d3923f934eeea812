// Command mutants shows what the tests would catch. It builds faults into the product by overlay,
// and prints how soon the default campaigns find each. See docs/mutants.md.
//
// It exits 1 if a mutant survives with no argument that it is equivalent, or is killed despite one.
package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"regexp"
	"slices"

	"example.com/turnstile/internal/mutants/hunt"
)

type options struct {
	naive, shrink, equivalent bool
}

func main() {
	var o options
	filter := flag.String("run", "", "only the mutants whose \"suite file name\" matches this `regexp`")
	list := flag.Bool("list", false, "list the mutants and run nothing")
	alone := flag.String("overlay", "", "write one mutant into this `folder`, print the argument for go test -overlay, and run nothing")
	flag.BoolVar(&o.naive, "naive", true, "repeat each hunt with naive generators")
	flag.BoolVar(&o.shrink, "shrink", true, "shrink each failure")
	flag.BoolVar(&o.equivalent, "equivalent", true, "hunt the mutants that are argued to be equivalent too")
	flag.Parse()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	root, _ := os.Getwd()
	mutants, err := choose(root, *filter)
	sound := true
	switch {
	case err != nil:
	case flag.NArg() > 0:
		err = fmt.Errorf("%q is not a flag: choose mutants with -run", flag.Arg(0))
	case *list:
		for _, m := range mutants {
			fmt.Printf("%s\t%s\t%s%s\n", m.suite, m.name, m.what, m.equivalent)
		}
	case *alone != "":
		err = extract(root, *alone, mutants)
	default:
		sound, err = o.huntAll(ctx, os.Stdout, root, mutants)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "mutants:", err)
		os.Exit(2)
	} else if !sound {
		os.Exit(1)
	}
}

func choose(root, filter string) ([]*mutant, error) {
	pattern, err := regexp.Compile(filter)
	if err != nil {
		return nil, err
	}
	all, err := load(root)
	if err != nil {
		return nil, err
	}
	all = keep(all, func(m *mutant) bool {
		return pattern.MatchString(fmt.Sprintf("%s %s %s", m.suite, m.source.path, m.name))
	})
	if len(all) == 0 {
		return nil, fmt.Errorf("no mutant matches %q: see -list", filter)
	}
	return all, nil
}

// extract writes a plain overlay, with one patch applied and no switch.
func extract(root, dir string, mutants []*mutant) error {
	if len(mutants) != 1 {
		return fmt.Errorf("-overlay needs -run to match one mutant, not %d", len(mutants))
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	s := mutants[0].source
	overlay, err := writeOverlay(root, dir, map[string]string{s.path: mutants[0].apply(0, len(s.text))})
	if err == nil {
		fmt.Println(overlay)
	}
	return err
}

// huntAll prints a table for each suite and then their sums. It tells whether each mutant met the fate that it should.
func (o options) huntAll(ctx context.Context, w io.Writer, root string, mutants []*mutant) (sound bool, err error) {
	dir, err := os.MkdirTemp("", "mutants")
	if err != nil {
		return false, err
	}
	defer os.RemoveAll(dir)
	var rows []row
	for _, s := range suites {
		l := &lab{root, dir, keep(mutants, func(m *mutant) bool { return m.suite == s && (o.equivalent || m.equivalent == "") })}
		if len(l.mutants) == 0 {
			continue
		}
		more, err := o.huntSuite(ctx, w, l)
		if err != nil {
			return false, err
		}
		rows = append(rows, more...)
	}
	printSummary(w, rows)
	return !slices.ContainsFunc(rows, row.wrong), nil
}

func (o options) huntSuite(ctx context.Context, w io.Writer, l *lab) (rows []row, err error) {
	s := l.mutants[0].suite
	if err := l.build(ctx); err != nil {
		return nil, err
	}
	judge := func(number int, packages, protocols []string, naive bool) (r row) {
		if s == checkers {
			r.aimed = l.test(ctx, number, packages)
			return r
		}
		r.aimed = l.probe(ctx, number, hunt.Order{Protocols: protocols, Shrink: o.shrink})
		if naive {
			r.naive = new(l.probe(ctx, number, hunt.Order{Protocols: protocols, Shrink: o.shrink, Naive: true}))
		}
		return r
	}
	// A kill means something only if the same program passes with no mutant live.
	if r := judge(0, l.each(testedBy), l.each(protocols), o.naive); ctx.Err() == nil && (r.aimed.Means != hunt.Survived || r.naive != nil && r.naive.Means != hunt.Survived) {
		return nil, fmt.Errorf("the code fails with no mutant live: aimed %+v, naive %+v", r.aimed, r.naive)
	}
	printHeading(w, s, o.naive)
	for i, m := range l.mutants {
		if m == nil {
			continue
		}
		r := judge(i+1, testedBy(m), protocols(m), o.naive && m.equivalent == "")
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		r.mutant = m
		fmt.Fprintln(w, r)
		rows = append(rows, r)
	}
	if refused := len(l.mutants) - len(rows); refused > 0 {
		fmt.Fprintf(w, "Changes that do not compile, and are not counted: %d\n", refused)
	}
	return rows, nil
}
