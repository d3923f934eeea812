// Package apps is the sequential form of each application: the same outputs as package dist/apps,
// worked out from a global view of the tree, with a move counted for each message that those need.
//
// It imports model and seq, and never dist.
package apps

import (
	"slices"

	"example.com/turnstile/model"
	"example.com/turnstile/seq"
)

// Engine runs an application on the sequential controller. The zero value is ready for Reset, and
// must not be copied after it.
type Engine struct {
	application model.Application
	scenario    *model.Scenario
	params      model.Parameters
	controller  seq.Controller
	observe     func(model.Event)
	output      func(model.Output)

	root     model.NodeID
	tree     model.Tree
	nodes    []model.NodeID // in order of id at a changeover; may hold removed nodes in between
	preorder preorder
	names    names
	labels   labels
	moves    int64
}

// Reset starts a on a valid scenario that has its terms. observe is told the controller's
// operations, and output what the application does in response.
func (e *Engine) Reset(a model.Application, s *model.Scenario, observe func(model.Event), output func(model.Output)) {
	e.application, e.scenario, e.params, e.observe, e.output, e.moves = a, s, s.Parameters(), observe, output, 0
	span := s.Span()
	e.root = s.Root()
	e.tree.Reset(s, span)
	e.preorder.reset(span)
	e.names.reset()
	e.labels = labels{held: model.Reuse(e.labels.held, span)}
	e.nodes = e.nodes[:0]
	for v := range s.Parents {
		e.nodes = append(e.nodes, model.NodeID(v))
	}
	e.controller.Reset(s, "", e.follow)
	e.begin(s.M)
}

// Serve answers the request of the scenario that has this index.
func (e *Engine) Serve(index int) model.Answer { return e.controller.Serve(index) }

// Moves is the application's cost so far, beyond the controller's.
func (e *Engine) Moves() int64 { return e.moves }

func (e *Engine) follow(op model.Event) {
	e.observe(op)
	switch r := e.scenario.Requests[op.Request]; {
	case op.Kind == model.Changeover:
		e.begin(op.Count)
	case op.Answer == model.Granted && r.Op.ChangesTree():
		e.change(r)
	case op.Account == model.Changes && e.application == model.Names:
		e.followSerials(op, r.At)
	}
}

// begin starts an iteration, with some permits unused.
func (e *Engine) begin(unused int64) {
	root := model.Output{Kind: model.Estimated, Node: e.root}
	switch e.application {
	case model.Tokens:
		root.Value = e.params.M - unused
		e.output(root)
	case model.Estimate:
		root.Value = int64(e.tree.Size())
		e.output(root)
	case model.Names:
		e.number()
		e.rename()
	default:
		e.number()
		e.relabel()
	}
}

func (e *Engine) number() {
	e.nodes = slices.DeleteFunc(e.nodes, func(v model.NodeID) bool { return !e.tree.Exists(v) })
	slices.Sort(e.nodes)
	e.preorder.compute(&e.tree, e.nodes)
}

// tours charges for some traversals of the tree.
func (e *Engine) tours(count int64) { e.moves += 2 * count * int64(e.tree.Size()-1) }

func (e *Engine) change(r model.Request) {
	if e.application == model.Routing {
		e.reroute(r)
	}
	if e.tree.Apply(r); !r.Op.Creates() {
		return
	}
	if e.nodes = append(e.nodes, r.Node); e.application == model.Names {
		e.moves++
		e.output(model.Output{Kind: model.Named, Node: r.Node, Value: e.names.bag})
	}
}
