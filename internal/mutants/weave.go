package main

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// selector is the variable of the environment that says which mutant of a woven program is live.
const selector = "TURNSTILE_MUTANT"

const selectorFile = `package %s

import ("os"; "strconv")

var liveMutant, _ = strconv.Atoi(os.Getenv(%q))
`

// weave gives the files of one program that holds all the mutants, numbered from 1, so that they
// cost one build. Each mutated function starts with a switch on the live mutant's number, with a
// changed copy of its body for each case. A nil mutant keeps its number and is left out.
func weave(mutants []*mutant) (map[string]string, error) {
	numbers := map[*source][]int{}
	for i, m := range mutants {
		if m != nil {
			numbers[m.source] = append(numbers[m.source], i+1)
		}
	}
	files := map[string]string{}
	for s, here := range numbers {
		pkg, functions, err := s.functions()
		if err != nil {
			return nil, err
		}
		cases := map[*ast.FuncDecl]string{}
		for _, number := range here {
			m := mutants[number-1]
			f := m.enclosing(functions)
			if f == nil {
				return nil, fmt.Errorf("%s does not lie within the body of one function", m.name)
			}
			cases[f] += m.variant(f, number)
		}
		var text strings.Builder
		copied := 0
		for _, f := range functions {
			if start := offset(f.Body.Lbrace) + 1; cases[f] != "" {
				fmt.Fprintf(&text, "%s switch liveMutant {\n%s/*line %s:%d*/};", s.text[copied:start], cases[f], path.Base(s.path), 1+strings.Count(s.text[:start], "\n"))
				copied = start
			}
		}
		files[s.path] = text.String() + s.text[copied:]
		files[path.Join(path.Dir(s.path), "live_mutant.go")] = fmt.Sprintf(selectorFile, pkg, selector)
	}
	return files, nil
}

func (m *mutant) enclosing(functions []*ast.FuncDecl) *ast.FuncDecl {
	for _, f := range functions {
		if offset(f.Body.Lbrace) < m.from && m.to <= offset(f.Body.Rbrace) {
			return f
		}
	}
	return nil
}

// variant is m's case of the switch. Its line directive makes the compiler's errors name the mutant.
func (m *mutant) variant(f *ast.FuncDecl, number int) string {
	body := m.apply(offset(f.Body.Pos()), offset(f.Body.End()))
	call := fmt.Sprintf("func() %s(); return", body)
	if results := f.Type.Results; results != nil {
		call = fmt.Sprintf("return func() %s %s()", m.source.of(results), body)
	}
	return fmt.Sprintf("case %d: /*line mutant%d:1*/ %s\n", number, number, call)
}

// writeOverlay puts files in dir, and returns the argument of go's -overlay flag.
func writeOverlay(root, dir string, files map[string]string) (string, error) {
	replace := map[string]string{}
	for name, text := range files {
		stored := filepath.Join(dir, strings.ReplaceAll(name, "/", "_")+".overlay")
		if err := os.WriteFile(stored, []byte(text), 0o644); err != nil {
			return "", err
		}
		replace[filepath.Join(root, name)] = stored
	}
	index, _ := json.Marshal(map[string]map[string]string{"Replace": replace})
	overlay := filepath.Join(dir, "overlay.json")
	return overlay, os.WriteFile(overlay, index, 0o644)
}
