package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// protocolFiles get every operator. checkerFiles have each of their objections silenced or weakened in turn.
var (
	protocolFiles = []string{
		"seq/protocol.go", "seq/iterations.go", "model/arithmetic.go", "model/constants.go", "model/iteration.go", "model/packages.go", "reduce/order.go",
		"dist/agent.go", "dist/lock.go", "dist/handshake.go", "dist/wave.go", "dist/taxi.go", "dist/children.go",
		"dist/megamerger/merge.go", "dist/megamerger/search.go", "dist/yoyo/rules.go",
		"dist/apps/estimate.go", "dist/apps/names.go", "dist/apps/tour.go", "dist/apps/labels.go",
		"dist/apps/routing.go", "dist/apps/nca.go", "dist/apps/distance.go",
	}
	checkerFiles = []string{"invariants/*.go", "invariants/election/*.go", "invariants/apps/*.go", "reduce/*.go"}
	// These only keep the checkers' bounds from wrapping, so their mutants go with the checkers'.
	boundArithmetic = []string{"Product", "Sum"}
)

var (
	swaps = map[string]string{
		"<": "<=", "<=": "<", ">": ">=", ">=": ">", "==": "!=", "!=": "==", "&&": "||", "||": "&&",
		"+": "-", "-": "+", "*": "/", "/": "*", "<<": ">>", ">>": "<<", "++": "--", "--": "++", "+=": "=", "-=": "=", "/=": "*=",
		"true": "false", "false": "true", "min": "max", "max": "min",
	}
	slack       = map[token.Token]string{token.LOR: "&&", token.GEQ: ">", token.LEQ: "<", token.GTR: "> 1 +", token.LSS: "+ 1 <"}
	readingTest = regexp.MustCompile(`^[\w.]+\.[rR]eading [=!]= model\.\w+$`)
	objection   = regexp.MustCompile(`^[\w.]+\.(Fail|Bound)\(`)
)

func (r *repository) sweep() (all []*mutant, err error) {
	for _, set := range []struct {
		suite    suite
		patterns []string
		visit    func(*sweeper, ast.Node) bool
	}{{swept, protocolFiles, (*sweeper).mutate}, {checkers, checkerFiles, (*sweeper).silence}} {
		for _, pattern := range set.patterns {
			paths, _ := filepath.Glob(filepath.Join(r.root, pattern))
			if len(paths) == 0 {
				return nil, fmt.Errorf("the sweep finds no %s", pattern)
			}
			for _, p := range paths {
				if strings.HasSuffix(p, "_test.go") {
					continue
				}
				file, err := r.read(path.Join(path.Dir(pattern), filepath.Base(p)))
				if err != nil {
					return nil, err
				}
				list, err := sweepFile(file, set.suite, set.visit)
				if err != nil {
					return nil, err
				}
				all = append(all, list...)
			}
		}
	}
	return all, nil
}

// functions parses s. A position in the result, less one, is an offset into its text.
func (s *source) functions() (pkg string, list []*ast.FuncDecl, err error) {
	file, err := parser.ParseFile(token.NewFileSet(), s.path, s.text, parser.SkipObjectResolution)
	if err != nil {
		return "", nil, err
	}
	for _, d := range file.Decls {
		if f, ok := d.(*ast.FuncDecl); ok && f.Body != nil {
			list = append(list, f)
		}
	}
	return file.Name.Name, list, nil
}

func offset(p token.Pos) int { return int(p) - 1 }

func (s *source) of(n ast.Node) string { return s.text[offset(n.Pos()):offset(n.End())] }

// sweeper lists the mutants of one file.
type sweeper struct {
	*source
	suite    suite
	function string
	stack    []ast.Node // from the function's body down to the node in hand
	names    map[string]int
	list     []*mutant
}

func sweepFile(file *source, suite suite, visit func(*sweeper, ast.Node) bool) ([]*mutant, error) {
	_, functions, err := file.functions()
	s := &sweeper{source: file, suite: suite, names: map[string]int{}}
	for _, f := range functions {
		s.function = f.Name.Name
		ast.PreorderStack(f.Body, nil, func(n ast.Node, stack []ast.Node) bool {
			s.stack = stack
			return visit(s, n)
		})
	}
	return s.list, err
}

// mutate applies each operator that fits n, and tells whether to go on into it.
func (s *sweeper) mutate(n ast.Node) bool {
	if s.asWritten(n) {
		return false
	}
	parent := n
	if len(s.stack) > 0 {
		parent = s.stack[len(s.stack)-1]
	}
	switch n := n.(type) {
	case *ast.BinaryExpr:
		s.swap(n, n.OpPos, n.Op.String())
	case *ast.UnaryExpr:
		if n.Op == token.NOT {
			s.replace(n, n.Pos(), "!", "")
		}
	case *ast.Ident:
		s.swap(parent, n.Pos(), n.Name)
	case *ast.BasicLit:
		if value, err := strconv.Atoi(n.Value); err == nil {
			if s.replace(parent, n.Pos(), n.Value, strconv.Itoa(value+1)); value > 0 {
				s.replace(parent, n.Pos(), n.Value, strconv.Itoa(value-1))
			}
		}
	case *ast.IncDecStmt:
		s.swap(n, n.TokPos, n.Tok.String())
		s.drop(n)
	case *ast.AssignStmt:
		if s.swap(n, n.TokPos, n.Tok.String()); n.Tok != token.DEFINE {
			s.drop(n)
		}
	case *ast.ExprStmt:
		if strings.HasPrefix(s.of(n), "panic(") {
			return false
		}
		s.drop(n)
	}
	return true
}

// silence drops each objection, and gives slack to each part of the condition that raises it.
func (s *sweeper) silence(n ast.Node) bool {
	if s.objects(n) {
		s.drop(n)
	} else if branch, ok := n.(*ast.IfStmt); ok && len(branch.Body.List) > 0 && s.objects(branch.Body.List[0]) {
		ast.Inspect(branch.Cond, func(n ast.Node) bool {
			if e, ok := n.(*ast.BinaryExpr); ok && slack[e.Op] != "" {
				s.replace(e, e.OpPos, e.Op.String(), slack[e.Op])
			}
			return true
		})
	}
	return true
}

func (s *sweeper) objects(n ast.Node) bool {
	_, ok := n.(*ast.ExprStmt)
	return ok && objection.MatchString(s.of(n))
}

// asWritten tells whether n tests for an as-written reading, or runs only under one.
func (s *sweeper) asWritten(n ast.Node) bool {
	if len(s.stack) > 0 {
		if branch, ok := s.stack[len(s.stack)-1].(*ast.IfStmt); ok && n == branch.Body {
			return s.needsReading(branch.Cond)
		}
	}
	switch n := n.(type) {
	case *ast.ForStmt:
		return s.needsReading(n.Cond)
	case *ast.CaseClause:
		return len(n.List) == 1 && s.needsReading(n.List[0])
	case *ast.BinaryExpr:
		return readingTest.MatchString(s.of(n)) || s.needsReading(n)
	}
	return false
}

func (s *sweeper) needsReading(condition ast.Expr) bool {
	e, ok := condition.(*ast.BinaryExpr)
	if ok && e.Op == token.LAND {
		return s.needsReading(e.X) || s.needsReading(e.Y)
	}
	return ok && e.Op == token.EQL && readingTest.MatchString(s.of(e))
}

func (s *sweeper) swap(context ast.Node, at token.Pos, old string) {
	if with, ok := swaps[old]; ok {
		s.replace(context, at, old, with)
	}
}

func (s *sweeper) replace(context ast.Node, at token.Pos, old, with string) {
	const shown = 32
	from, to := offset(at), offset(at)+len(old)
	before, after := s.text[max(offset(context.Pos()), from-shown):from], s.text[to:min(offset(context.End()), to+shown)]
	s.add(fmt.Sprintf("%s[%s → %s]%s", before, old, with, after), from, to, with)
}

// drop leaves the statement where it never runs, so that its variables are still used.
func (s *sweeper) drop(n ast.Node) {
	const shown = 64
	text := s.of(n)
	s.add("drop "+text[:min(len(text), shown)], offset(n.Pos()), offset(n.End()), "_ = (func() { "+text+" })")
}

// add names a mutant by its function and its text, as line numbers move with every edit.
func (s *sweeper) add(change string, from, to int, with string) {
	name := fmt.Sprintf("%s %s: %s", strings.TrimSuffix(s.path, ".go"), s.function, strings.Join(strings.Fields(change), " "))
	if s.names[name]++; s.names[name] > 1 {
		name += fmt.Sprintf(" #%d", s.names[name])
	}
	m := &mutant{name: name, suite: s.suite, source: s.source, from: from, to: to, with: with}
	if slices.Contains(boundArithmetic, s.function) {
		m.suite = checkers
	}
	s.list = append(s.list, m)
}
