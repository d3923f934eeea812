package exhaustive

import (
	"iter"
	"slices"
	"strings"

	"example.com/turnstile/model"
)

// trees lists the rooted trees of n nodes, up to isomorphism. Node 0 is the root.
func trees(n int) [][]model.NodeID {
	if n == 1 {
		return [][]model.NodeID{{model.None}}
	}
	var list [][]model.NodeID
	seen := map[string]bool{}
	for _, smaller := range trees(n - 1) {
		for p := range model.NodeID(n - 1) {
			tree := append(slices.Clone(smaller), p)
			if s := shape(tree, 0); !seen[s] {
				seen[s], list = true, append(list, tree)
			}
		}
	}
	return list
}

// shape is the same for isomorphic subtrees only.
func shape(parents []model.NodeID, v model.NodeID) string {
	var children []string
	for w, p := range parents {
		if p == v {
			children = append(children, shape(parents, model.NodeID(w)))
		}
	}
	slices.Sort(children)
	return "(" + strings.Join(children, "") + ")"
}

func path(n int) []model.NodeID {
	parents := make([]model.NodeID, n)
	for v := range parents {
		parents[v] = model.NodeID(v - 1)
	}
	return parents
}

// workloads yields every list of k requests on a tree: an event, a new leaf, a removal, or an
// insertion above a child, at any node. A node that an earlier request creates counts as a node,
// and as a child of its creator. Requests at different nodes race whatever their order in the list,
// so only lists in the order of the nodes are taken.
func workloads(tree []model.NodeID, k int) iter.Seq[[]model.Request] {
	return func(yield func([]model.Request) bool) {
		var extend func(list []model.Request, parents []model.NodeID, from model.NodeID) bool
		extend = func(list []model.Request, parents []model.NodeID, from model.NodeID) bool {
			if len(list) == k {
				return yield(list)
			}
			for at := from; int(at) < len(parents); at++ {
				for _, r := range requestsAt(at, parents) {
					after := parents
					if r.Op.Creates() {
						after = append(slices.Clone(parents), at)
					}
					if r.Op == model.AddInternal {
						after[r.Child] = r.Node
					}
					if !extend(append(list, r), after, at) {
						return false
					}
				}
			}
			return true
		}
		extend(nil, tree, 0)
	}
}

func requestsAt(at model.NodeID, parents []model.NodeID) []model.Request {
	fresh := model.NodeID(len(parents))
	list := []model.Request{{Op: model.OpEvent, At: at}, {Op: model.AddLeaf, At: at, Node: fresh}}
	if parents[at] != model.None {
		list = append(list, model.Request{Op: model.Remove, At: at})
	}
	for child, p := range parents {
		if p == at {
			list = append(list, model.Request{Op: model.AddInternal, At: at, Node: fresh, Child: model.NodeID(child)})
		}
	}
	return list
}

// setting is all of a scenario but its tree and its racing requests. psi is 2, its least value.
type setting struct {
	kind   model.Controller
	phi, m int64
	warm   []model.NodeID // an event at each comes first
}

func (s setting) scenario(tree []model.NodeID, racing []model.Request) *model.Scenario {
	c := &model.Scenario{Controller: s.kind, M: s.m, U: int64(len(tree) + len(racing)), Psi: 2, Phi: s.phi, Parents: tree}
	for _, v := range s.warm {
		c.Requests = append(c.Requests, model.Request{At: v})
	}
	c.Requests = append(c.Requests, racing...)
	return c
}
