package blackbox

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"example.com/turnstile/model"
	"example.com/turnstile/properties/controller"
	"example.com/turnstile/properties/trial"
)

// Controller describes an (M,W)-controller whose messages have type Msg. It is held to Section 2.2
// of Korman and Kutten: every request is answered once, at most M are granted, and if one is
// rejected then at least M-W are granted in the end.
type Controller[Msg any] struct {
	// Name appears in stories and saved files. The default is "my-controller".
	Name string
	// New makes the node at a site: at the start, and whenever a granted request adds one.
	New func(*Site[Msg]) ControllerNode[Msg]
	// Ops lists the topological events that the controller supports. Plain events always occur.
	Ops []model.Op
	// Bound, if set, gives the most messages that a scenario may cost.
	Bound func(*model.Scenario) int64
}

// ControllerNode is one node of a controller. Its methods are called one at a time.
type ControllerNode[Msg any] interface {
	// Request brings a request. The node must answer it with [Site.Grant] or [Site.Reject], now or
	// in a later call. The node's next request waits until then.
	Request(model.Request)
	// Receive brings a message.
	Receive(from model.NodeID, m Msg)
}

// Adopter is a [ControllerNode] that wants to hear when a topological event gives it a child.
type Adopter interface {
	Adopt(child model.NodeID)
}

// Site is a node's place in the tree, and all that it can do.
type Site[Msg any] struct {
	ID, Root model.NodeID
	// Depth is the distance to the root in the initial tree. A new node gets its parent's Depth
	// plus one. Insertions and removals further up do not change it, as the node cannot see them.
	Depth int
	// M is the number of permits, W the waste allowed, and U a bound on the nodes ever to exist.
	M, W, U int64

	trial *controllerTrial[Msg]
	id    model.NodeID // ID, where the node cannot change it
}

// Parent is the node's parent now, or [model.None] at the root.
func (s *Site[Msg]) Parent() model.NodeID { return s.trial.tree.Parent(s.id) }

// Children lists the node's children now.
func (s *Site[Msg]) Children() []model.NodeID { return slices.Clone(s.trial.seats[s.id].children) }

// Send sends m to any node that exists or once did, and costs a message for each edge of the tree
// between the two. Messages from one node to another keep their order. None is lost: what comes for
// a removed node goes to the ancestor that took its place.
func (s *Site[Msg]) Send(to model.NodeID, m Msg) { s.trial.route(s.id, to, m) }

// Grant gives the node's request a permit. Its topological event happens when the node's method
// returns, so a node that is about to be removed can still send its permits to its parent.
func (s *Site[Msg]) Grant() { s.trial.answer(s.id, model.Granted) }

// Reject refuses the node's request.
func (s *Site[Msg]) Reject() { s.trial.answer(s.id, model.Rejected) }

// Protocol implements [Subject].
func (c Controller[Msg]) Protocol() *trial.Protocol {
	var never []model.Op
	marks := slices.Clone(controllerMarks)
	for op := model.AddLeaf; op <= model.RemoveEdge; op++ {
		if slices.Contains(c.Ops, op) {
			marks = append(marks, grantedOp[op])
		} else {
			never = append(never, op)
		}
	}
	if c.New == nil {
		panic("blackbox: Controller.New is not set")
	}
	return &trial.Protocol{
		Name: cmp.Or(c.Name, "my-controller"), Marks: marks, Outside: true,
		Generate: func(run *model.Run, r *rand.Rand, size trial.Size) {
			// The harness needs no handshake, so every operation can occur on links that reorder.
			reorder := run.Schedule.Reorder
			run.Schedule.Reorder = false
			controller.Generate(run, model.Iterated, r, size, never...) // the kind that has a U, and any W
			run.Schedule.Reorder = reorder
			run.Scenario.Controller, run.Scenario.Psi, run.Scenario.Phi = "", 0, 0
		},
		Validate: func(run *model.Run) error { return cmp.Or(validateSchedule(run), validateScenario(run, never)) },
		New:      func() trial.Trial { return &controllerTrial[Msg]{Controller: c} },
	}
}

func validateScenario(run *model.Run, never []model.Op) error {
	s := run.Scenario
	switch {
	case s == nil || run.Graph != nil || s.U == 0:
		return errors.New("a controller runs on a scenario that gives U, with no graph")
	case s.Psi != 0 || s.Phi != 0:
		return errors.New("psi and phi are only for the built-in controllers")
	}
	for i, r := range s.Requests {
		if slices.Contains(never, r.Op) {
			return fmt.Errorf("%s: the controller's Ops do not include %s", s.Name(int32(i)), r.Op)
		}
	}
	return nil
}
