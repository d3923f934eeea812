package blackbox_test

import (
	"context"
	"fmt"
	"log"

	"example.com/turnstile/model"
	"example.com/turnstile/properties/blackbox"
)

// hasty grants first and tells the root afterwards, if the root has said that permits are left.
// Two requests can both hear that before either is counted.
type hasty struct {
	*blackbox.Site[string]
	used int64
}

func (n *hasty) Request(model.Request) { n.Send(n.Root, "any left?") }

func (n *hasty) Receive(from model.NodeID, m string) {
	switch m {
	case "any left?":
		n.Send(from, fmt.Sprint(n.used < n.M))
	case "true":
		n.Grant()
		n.Send(n.Root, "used one")
	case "false":
		n.Reject()
	case "used one":
		n.used++
	}
}

func ExampleSearch() {
	c := blackbox.Controller[string]{
		Name: "hasty",
		New:  func(s *blackbox.Site[string]) blackbox.ControllerNode[string] { return &hasty{Site: s} },
	}
	_, story, err := blackbox.Search(context.Background(), c, blackbox.Options{})
	if err != nil {
		log.Fatal(err)
	}
	// Printing the story itself would show every message.
	nodes, requests := story.Run.Size()
	fmt.Printf("%s fails with %d nodes, %d requests and M = %d\n", story.Verdict.Violations[0].Claim, nodes, requests, story.Run.Scenario.M)
	// Output: safety fails with 2 nodes, 2 requests and M = 1
}
