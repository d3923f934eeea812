package exhaustive

import (
	"iter"
	"slices"

	"gonum.org/v1/gonum/stat/combin"

	check "example.com/turnstile/invariants/election"
	"example.com/turnstile/model"
)

type pair = [2]model.NodeID

// weighed weighs each edge by its place in the list.
func weighed(nodes int, edges []pair) *model.Graph {
	g := &model.Graph{Nodes: nodes}
	for i, e := range edges {
		g.Edges = append(g.Edges, model.Edge{A: e[0], B: e[1], Weight: float64(i + 1)})
	}
	return g
}

// orders says which orders tell graphs apart.
type orders uint8

const (
	byWeights orders = 1 << iota
	byIDs
)

// graphs yields the connected graphs of n nodes, in every order of weights, of ids, or of both.
//
// A graph is a list of edges, lightest first. Where ids do not count, only the least of the lists
// that a renaming of the nodes gives is taken. Each prefix of that list is then the least too.
func graphs(n int, by orders) iter.Seq[*model.Graph] {
	var all []pair
	for a := range model.NodeID(n) {
		for b := a + 1; int(b) < n; b++ {
			all = append(all, pair{a, b})
		}
	}
	return func(yield func(*model.Graph) bool) {
		// renamings leave every edge of list where it is.
		var extend func(list []pair, renamings [][]int) bool
		extend = func(list []pair, renamings [][]int) bool {
			if g := weighed(n, list); slices.Max(check.Components(g)) == 0 && !yield(g) {
				return false
			}
			for _, e := range all {
				if slices.Contains(list, e) || by&byWeights == 0 && len(list) > 0 && compare(e, list[len(list)-1]) < 0 {
					continue
				}
				if fixing, least := stabilize(renamings, e); least && !extend(append(list, e), fixing) {
					return false
				}
			}
			return true
		}
		if by&byIDs != 0 {
			extend(nil, nil)
		} else {
			extend(nil, combin.Permutations(n, n))
		}
	}
}

func compare(x, y pair) int { return slices.Compare(x[:], y[:]) }

// stabilize keeps the renamings that leave e where it is. It is false if one makes e smaller.
func stabilize(renamings [][]int, e pair) (fixing [][]int, least bool) {
	for _, name := range renamings {
		a, b := model.NodeID(name[e[0]]), model.NodeID(name[e[1]])
		switch compare(pair{min(a, b), max(a, b)}, e) {
		case -1:
			return nil, false
		case 0:
			fixing = append(fixing, name)
		}
	}
	return fixing, true
}
