package model

import "fmt"

// Op is what a request asks leave to do: a plain event, or a topological event of Section 2.1.
type Op uint8

const (
	OpEvent Op = iota
	AddLeaf
	AddInternal
	Remove
	AddEdge
	RemoveEdge
)

var opNames = []string{"event", "add-leaf", "add-internal", "remove", "add-edge", "remove-edge"}

func (op Op) String() string { return opNames[op] }

// Creates tells whether op makes a node.
func (op Op) Creates() bool { return op == AddLeaf || op == AddInternal }

// ChangesTree tells whether op adds or removes a node.
func (op Op) ChangesTree() bool { return op.Creates() || op == Remove }

// Request arrives at node At. Fields that its Op does not use are 0.
type Request struct {
	Op Op
	At NodeID
	// Node is the node that AddLeaf or AddInternal makes a child of At.
	Node NodeID
	// Child is the child of At above which AddInternal puts Node.
	Child NodeID
	// To is the far end of the non-tree edge of AddEdge or RemoveEdge.
	To NodeID
}

// Other points at the node, besides At, that r names and does not create. It is nil if there is none.
func (r *Request) Other() *NodeID {
	switch r.Op {
	case AddInternal:
		return &r.Child
	case AddEdge, RemoveEdge:
		return &r.To
	}
	return nil
}

// Rename replaces each node that r names or creates.
func (r *Request) Rename(name func(NodeID) NodeID) {
	r.At = name(r.At)
	if other := r.Other(); other != nil {
		*other = name(*other)
	}
	if r.Op.Creates() {
		r.Node = name(r.Node)
	}
}

// Describe puts r in words, with the node ids of s's file.
func (s *Scenario) Describe(r Request) string {
	switch at := s.ID(r.At); r.Op {
	case AddLeaf:
		return fmt.Sprintf("add leaf %d under %d", s.ID(r.Node), at)
	case AddInternal:
		return fmt.Sprintf("insert %d between %d and its child %d", s.ID(r.Node), at, s.ID(r.Child))
	case Remove:
		return fmt.Sprintf("remove %d", at)
	case AddEdge:
		return fmt.Sprintf("add edge from %d to %d", at, s.ID(r.To))
	case RemoveEdge:
		return fmt.Sprintf("remove edge from %d to %d", at, s.ID(r.To))
	default:
		return fmt.Sprintf("event at %d", at)
	}
}

// Answer is the controller's reply to a request.
type Answer uint8

const (
	Unanswered Answer = iota
	Granted
	Rejected
	// Void answers a request that has lost its meaning (erratum D8). It costs nothing.
	Void
)

func (a Answer) String() string { return [...]string{"unanswered", "granted", "rejected", "void"}[a] }

// MarshalText writes the answer as a word.
func (a Answer) MarshalText() ([]byte, error) { return []byte(a.String()), nil }

// Name points out one of s's requests to a reader.
func (s *Scenario) Name(request int32) string {
	return fmt.Sprintf("request %d (%s)", request, s.Describe(s.Requests[request]))
}
