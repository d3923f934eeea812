package model

import "fmt"

// Application names a protocol that runs on top of the adaptive controller.
type Application string

const (
	// Tokens is token collection: the root's approximate count of events.
	Tokens Application = "tokens"
	// Estimate is size estimation (Corollary B.8).
	Estimate Application = "estimate"
	// Names is dynamic name assignment.
	Names Application = "names"
	// Ancestry, Routing, NCA and Distance are static labelling schemes under Lemma C.3's extension.
	Ancestry Application = "ancestry"
	Routing  Application = "routing"
	NCA      Application = "nca"
	Distance Application = "distance"
)

// Applications lists them all.
var Applications = []Application{Tokens, Estimate, Names, Ancestry, Routing, NCA, Distance}

// Readings of the applications and of the costs.
const (
	A1  Reading = "A1"  // routing tables stay as they are when a node is removed
	A2  Reading = "A2"  // a message has O(log n) bits, whatever M and W are
	D12 Reading = "D12" // a node's memory is polylogarithmic, whatever its degree
)

// Estimates tells whether a has a factor beta.
func (a Application) Estimates() bool { return a == Tokens || a == Estimate }

// Terms is what a asks of the controller.
func (a Application) Terms(beta Factor) Terms {
	switch a {
	case Tokens:
		return Terms{Count: beta}
	case Estimate:
		return Terms{Size: beta}
	}
	return Terms{LeavesOnly: a == NCA || a == Distance}
}

// OutputKind says what an application has changed.
type OutputKind uint8

const (
	// Estimated: the root's estimate is now Value.
	Estimated OutputKind = iota
	// Named: the name of Node is now Value.
	Named
	// Labelled: Node now has Label in the slot Value, or nothing there if Label is nil.
	Labelled
	// Rewired: the routing table of Node has caught up with an insertion or a removal below it.
	Rewired
)

// Output is all that checkers learn from an application while it runs.
type Output struct {
	Kind  OutputKind
	Node  NodeID
	Value int64
	Label *Label
}

// TellOutput puts o in words, with the node ids of s's file.
func (s *Scenario) TellOutput(o Output) string {
	switch v := s.ID(o.Node); {
	case o.Kind == Estimated:
		return fmt.Sprintf("the root's estimate is %d", o.Value)
	case o.Kind == Named:
		return fmt.Sprintf("node %d takes the name %d", v, o.Value)
	case o.Kind == Rewired:
		return fmt.Sprintf("node %d has taken note of the change below it", v)
	case o.Label == nil:
		return fmt.Sprintf("node %d drops its old label", v)
	case !o.Label.Numbered():
		return fmt.Sprintf("node %d gets a routing table", v)
	default:
		return fmt.Sprintf("node %d gets the label [%d, %d]", v, o.Label.First, o.Label.Last)
	}
}
