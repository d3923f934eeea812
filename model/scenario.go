package model

import (
	"errors"
	"fmt"
	"slices"
)

// Controller names one of the paper's controllers.
type Controller string

const (
	// Basic is the controller of Section 3.1, which knows U.
	Basic Controller = "basic"
	// Iterated halves the waste from one iteration to the next (Lemma 3.4).
	Iterated Controller = "iterated"
	// Adaptive also counts topological changes, and so needs no U (Theorem 3.5).
	Adaptive Controller = "adaptive"
	// Trivial fetches every permit from the root (Section 3).
	Trivial Controller = "trivial"
)

// Controllers lists them all.
var Controllers = []Controller{Basic, Iterated, Adaptive, Trivial}

// Scenario is the input of an (M,W)-controller: a tree and the requests that arrive at it.
type Scenario struct {
	// M is the number of permits, and W how many may be wasted.
	M, W int64
	// U bounds the nodes ever to exist. It is 0 if unknown.
	U int64
	// Controller may be empty; see Kind.
	Controller Controller
	// Psi and Phi, unless 0, override the paper's constants, so that packages split on small trees.
	Psi, Phi int64
	// Parents has the parent of each initial node, and None for the root.
	Parents []NodeID
	// Edges has the initial non-tree edges.
	Edges    [][2]NodeID
	Requests []Request
	// Terms are set by an application, and are no part of a scenario's file.
	Terms Terms

	ids []int64 // the file's id of each node, where those were too sparse to index by
}

// Kind is the controller that s runs on.
func (s *Scenario) Kind() Controller {
	switch {
	case s.Controller != "":
		return s.Controller
	case s.U == 0:
		return Adaptive
	case s.W == 0:
		return Iterated
	}
	return Basic
}

// ID is the id that s's file gives v.
func (s *Scenario) ID(v NodeID) int64 {
	if v < 0 || int(v) >= len(s.ids) {
		return int64(v)
	}
	return s.ids[v]
}

// Root is the node with no parent. It is never removed.
func (s *Scenario) Root() NodeID { return NodeID(slices.Index(s.Parents, None)) }

// Span is one more than the greatest node that s names.
func (s *Scenario) Span() int {
	top := NodeID(len(s.Parents) - 1)
	for i := range s.Requests {
		r := &s.Requests[i]
		top = max(top, r.At, r.Node, r.Child, r.To)
	}
	return int(top) + 1
}

// Clone returns a copy that shares nothing that can change.
func (s *Scenario) Clone() *Scenario {
	c := *s
	c.Parents, c.Edges, c.Requests = slices.Clone(s.Parents), slices.Clone(s.Edges), slices.Clone(s.Requests)
	return &c
}

// Renumber replaces every node v by name(v), and forgets the file's ids. An initial node with no
// new name must have no children, edges or requests; it is dropped.
func (s *Scenario) Renumber(name func(NodeID) NodeID) {
	parents, kept := make([]NodeID, len(s.Parents)), 0
	for v, p := range s.Parents {
		if w := name(NodeID(v)); w != None {
			if parents[w], kept = p, kept+1; p != None {
				parents[w] = name(p)
			}
		}
	}
	for i, e := range s.Edges {
		s.Edges[i] = [2]NodeID{name(e[0]), name(e[1])}
	}
	for i := range s.Requests {
		s.Requests[i].Rename(name)
	}
	s.Parents, s.ids = parents[:kept], nil
}

// Validate names the first field or request that makes s bad input.
func (s *Scenario) Validate() error {
	for _, check := range []func() error{s.validateParameters, s.validateTree, s.validateRequests} {
		if err := check(); err != nil {
			return err
		}
	}
	return nil
}

func (s *Scenario) validateParameters() error {
	for i, x := range []int64{s.M, s.W, s.U, s.Psi, s.Phi} {
		if x < 0 || x > MaxPermits {
			return fmt.Errorf("%s is %d: it must be from 0 to 2^62", []string{"M", "W", "U", "psi", "phi"}[i], x)
		}
	}
	switch kind := s.Kind(); {
	case s.Psi%2 != 0:
		return fmt.Errorf("psi is %d: it must be even", s.Psi)
	case !slices.Contains(Controllers, kind):
		return fmt.Errorf("controller is %q: use one of %v", kind, Controllers)
	case s.U == 0 && (kind == Basic || kind == Iterated):
		return fmt.Errorf("the %s controller needs the field U", kind)
	}
	return nil
}

func (s *Scenario) validateTree() error {
	n, root := NodeID(len(s.Parents)), s.Root()
	switch {
	case len(s.Parents) > MaxNodes:
		return fmt.Errorf("parents has %d nodes: the limit is %d", len(s.Parents), MaxNodes)
	case root == None:
		return errors.New("parents has no root: mark one node with -1")
	case s.U != 0 && s.U < int64(n):
		return fmt.Errorf("parents has %d nodes, but U is %d", n, s.U)
	}
	for v, p := range s.Parents {
		if p == None && NodeID(v) != root {
			return fmt.Errorf("parents[%d] is a second root, after parents[%d]", v, root)
		} else if p < None || p >= n {
			return fmt.Errorf("parents[%d] is %d: nodes run from 0 to %d", v, p, n-1)
		}
	}
	walk := make([]NodeID, n) // 1 + the start of the first walk to pass each node
	for start := range n {
		v := start
		for ; v != None && walk[v] == 0; v = s.Parents[v] {
			walk[v] = start + 1
		}
		if v != None && walk[v] == start+1 {
			return fmt.Errorf("parents has a cycle through node %d", v)
		}
	}
	for i, e := range s.Edges {
		switch a, b := e[0], e[1]; {
		case min(a, b) < 0 || max(a, b) >= n:
			return fmt.Errorf("edges[%d] is [%d, %d]: nodes run from 0 to %d", i, a, b, n-1)
		case a == b || s.Parents[a] == b || s.Parents[b] == a:
			return fmt.Errorf("edges[%d] is [%d, %d]: a loop or a tree edge, not a non-tree edge", i, a, b)
		}
	}
	return nil
}

func (s *Scenario) validateRequests() error {
	if len(s.Requests) > MaxRequests {
		return fmt.Errorf("requests has %d entries: the limit is %d", len(s.Requests), MaxRequests)
	}
	for i, r := range s.Requests {
		if r.Op > RemoveEdge || min(r.At, r.Node, r.Child, r.To) < 0 || max(r.At, r.Node, r.Child, r.To) >= MaxNodes+3*MaxRequests {
			return fmt.Errorf("request %d has an unknown op or a node id out of range", i)
		}
	}
	root, ever := s.Root(), int64(len(s.Parents))
	named := make([]int32, s.Span()) // 1 + the first request to name each node
	creator := make([]int32, len(named))
	for i, r := range s.Requests {
		bad := func(format string, args ...any) error {
			return fmt.Errorf("%s: %s", s.Name(int32(i)), fmt.Sprintf(format, args...))
		}
		for _, v := range []*NodeID{&r.At, r.Other()} {
			if v != nil && named[*v] == 0 {
				named[*v] = int32(i) + 1
			}
		}
		if r.Op == Remove && r.At == root {
			return bad("the root cannot be removed")
		}
		if !r.Op.Creates() {
			continue
		}
		switch ever++; {
		case int(r.Node) < len(s.Parents) || creator[r.Node] != 0:
			return bad("node id %d is in use already", s.ID(r.Node))
		case named[r.Node] != 0:
			return bad("request %d names node %d before it is created", named[r.Node]-1, s.ID(r.Node))
		case s.U != 0 && ever > s.U:
			return bad("that makes %d nodes, but U is %d", ever, s.U)
		}
		creator[r.Node] = int32(i) + 1
	}
	return nil
}
