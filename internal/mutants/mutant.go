package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const (
	patchFolder     = "testdata/mutants"
	equivalentsFile = patchFolder + "/equivalent.txt"
)

// A suite is a set of mutants that are built and summed up together.
type suite string

const (
	written  suite = "written"  // patches to the protocols, the constants and the reduction
	swept    suite = "sweep"    // mechanical changes to the protocols and the constants
	checkers suite = "checkers" // checks that are silenced or weakened, which no correct run can show
)

var suites = []suite{written, swept, checkers}

// mutant replaces the bytes of one file that lie between from and to, inside one function.
type mutant struct {
	name, what string
	suite      suite
	source     *source
	from, to   int
	with       string
	equivalent string // the argument that no run can tell it from the original
}

// source is a file of the product. Its path starts at the repository's root.
type source struct{ path, text string }

type repository struct {
	root    string
	sources map[string]*source
}

func (r *repository) read(path string) (*source, error) {
	if r.sources[path] == nil {
		text, err := os.ReadFile(filepath.Join(r.root, path))
		if err != nil {
			return nil, err
		}
		r.sources[path] = &source{path, strings.ReplaceAll(string(text), "\r\n", "\n")}
	}
	return r.sources[path], nil
}

// load lists every mutant of the repository at root.
func load(root string) ([]*mutant, error) {
	r := &repository{root, map[string]*source{}}
	patches, _ := filepath.Glob(filepath.Join(root, patchFolder, "*.patches"))
	if len(patches) == 0 {
		return nil, fmt.Errorf("no patches in %s: run this from the root of the repository", patchFolder)
	}
	var all []*mutant
	for _, path := range patches {
		list, err := r.patches(patchFolder + "/" + filepath.Base(path))
		if err != nil {
			return nil, err
		}
		all = append(all, list...)
	}
	list, err := r.sweep()
	if err != nil {
		return nil, err
	}
	all = append(all, list...)
	return all, r.argue(all)
}

// patches reads a file of patches. Each is a paragraph: "name: what", then the old text on lines
// that start with "-", then the new text on lines that start with "+". A paragraph "@ path" says
// which file the next ones change, and one that starts with "#" is a comment.
func (r *repository) patches(path string) (list []*mutant, err error) {
	file, err := r.read(path)
	if err != nil {
		return nil, err
	}
	var target *source
	for paragraph := range strings.SplitSeq(file.text, "\n\n") {
		switch paragraph = strings.Trim(paragraph, "\n"); {
		case paragraph == "" || paragraph[0] == '#':
		case paragraph[0] == '@':
			target, err = r.read(strings.TrimSpace(paragraph[1:]))
		case target == nil:
			err = fmt.Errorf("a patch comes before any @ line")
		default:
			var m *mutant
			m, err = parsePatch(paragraph, target)
			list = append(list, m)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	if filepath.Base(path) == "checkers.patches" {
		for _, m := range list {
			m.suite = checkers
		}
	}
	return list, nil
}

func parsePatch(paragraph string, target *source) (*mutant, error) {
	lines := strings.Split(paragraph, "\n")
	name, what, ok := strings.Cut(lines[0], ": ")
	if !ok {
		return nil, fmt.Errorf("%q is not \"name: what goes wrong\"", lines[0])
	}
	text := map[byte][]string{}
	for _, line := range lines[1:] {
		if line[0] != '-' && line[0] != '+' {
			return nil, fmt.Errorf("%s: %q starts with neither - nor +", name, line)
		}
		text[line[0]] = append(text[line[0]], strings.TrimPrefix(line[1:], " "))
	}
	old, with := strings.Join(text['-'], "\n"), strings.Join(text['+'], "\n")
	if n := strings.Count(target.text, old); n != 1 {
		return nil, fmt.Errorf("%s: its old text occurs %d times in %s, not once", name, n, target.path)
	} else if old == with {
		return nil, fmt.Errorf("%s changes nothing", name)
	}
	from := strings.Index(target.text, old)
	return &mutant{name: name, what: what, suite: written, source: target, from: from, to: from + len(old), with: with}, nil
}

// argue reads the equivalent mutants: on each line a name, " :: ", and the argument.
func (r *repository) argue(all []*mutant) error {
	named := map[string]*mutant{}
	for _, m := range all {
		if named[m.name] != nil {
			return fmt.Errorf("two mutants are named %s", m.name)
		}
		named[m.name] = m
	}
	file, err := r.read(equivalentsFile)
	if err != nil {
		return err
	}
	var stale []string
	for line := range strings.Lines(file.text) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		if name, argument, ok := strings.Cut(line, " :: "); ok && named[name] != nil {
			named[name].equivalent = argument
		} else {
			stale = append(stale, line)
		}
	}
	if stale != nil {
		return fmt.Errorf("%s: these lines name no mutant, or give no argument:\n%s", equivalentsFile, strings.Join(stale, "\n"))
	}
	return nil
}

// apply gives the part of the file from start to end, with the change made.
func (m *mutant) apply(start, end int) string {
	return m.source.text[start:m.from] + m.with + m.source.text[m.to:end]
}

func keep(list []*mutant, wanted func(*mutant) bool) []*mutant {
	return slices.DeleteFunc(slices.Clone(list), func(m *mutant) bool { return !wanted(m) })
}
