package blackbox_test

import (
	"context"
	"fmt"
	"log"

	"example.com/turnstile/model"
	"example.com/turnstile/properties/blackbox"
)

// central is the trivial controller: every permit comes from the root.
type central struct {
	*blackbox.Site[string]
	issued int64
}

func (n *central) Request(model.Request) { n.Send(n.Root, "ask") }

func (n *central) Receive(from model.NodeID, m string) {
	switch {
	case m == "ask" && n.issued < n.M:
		n.issued++
		n.Send(from, "permit")
	case m == "ask":
		n.Send(from, "reject")
	case m == "permit":
		n.Grant()
	default:
		n.Reject()
	}
}

var trivial = blackbox.Controller[string]{
	New:   func(s *blackbox.Site[string]) blackbox.ControllerNode[string] { return &central{Site: s} },
	Ops:   []model.Op{model.AddLeaf, model.AddInternal, model.Remove, model.AddEdge, model.RemoveEdge},
	Bound: func(s *model.Scenario) int64 { return 2 * (s.U - 1) * int64(len(s.Requests)) },
}

// In a test, the one call is blackbox.Check(t, trivial, blackbox.Options{}).
func ExampleController() {
	outcome, story, err := blackbox.Search(context.Background(), trivial, blackbox.Options{Runs: 200})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(outcome.Executions, "executions, violation:", story)
	// Output: 200 executions, violation: <nil>
}
