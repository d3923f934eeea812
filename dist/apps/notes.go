package apps

import (
	"fmt"

	"example.com/turnstile/dist"
	"example.com/turnstile/model"
)

// The kinds of note.
const (
	begin     uint8 = iota // the environment's one note, which is blank and which dist takes itself
	tokenDown              // A: the next number, B: the tour's cargo, C: its round
	tokenUp
	yourName // A
	serials  // A: the first serial number of a package, B: its level
	yourRow  // A to B, port Node, for the slot C
	myRow    // A to B, port Node
	gone
	branch // A to B
	vertex // number A, its parent's number B, address Node
	edge   // from number A to address Node
)

// Tell puts a note in words, with the node ids of s's file.
func Tell(s *model.Scenario, x dist.Note) string {
	switch x.Kind {
	case begin:
		return "the application starts"
	case tokenDown:
		return fmt.Sprintf("the token of tour %d goes down with the number %d", x.C+1, x.A)
	case tokenUp:
		return fmt.Sprintf("the token comes back; the next number is %d", x.A)
	case yourName:
		return fmt.Sprintf("your name is %d", x.A)
	case serials:
		return fmt.Sprintf("the serial numbers of a level-%d package start at %d", x.B, x.A)
	case yourRow:
		return fmt.Sprintf("you route [%d, %d] by way of %d", x.A, x.B, s.ID(x.Node))
	case myRow:
		return fmt.Sprintf("I routed [%d, %d] by way of %d", x.A, x.B, s.ID(x.Node))
	case gone:
		return "that was all of my routing table"
	case branch:
		return fmt.Sprintf("the way to you leaves a heavy path at [%d, %d]", x.A, x.B)
	case vertex:
		if x.A == 0 {
			return fmt.Sprintf("map: the root %d has number 0", s.ID(x.Node))
		}
		return fmt.Sprintf("map: node %d has number %d, under number %d", s.ID(x.Node), x.A, x.B)
	}
	return fmt.Sprintf("map: an edge joins number %d to node %d", x.A, s.ID(x.Node))
}
