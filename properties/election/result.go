package election

import (
	"encoding/json"
	"fmt"
	"math/big"
	"strings"

	check "example.com/turnstile/invariants/election"
	"example.com/turnstile/model"
)

// Result describes a finished election.
type Result struct {
	Algorithm  string   `json:"algorithm"`
	Nodes      int      `json:"nodes"`
	Edges      int      `json:"edges"`
	Components int      `json:"components"`
	Leaders    []string `json:"leaders"`
	Messages   int64    `json:"messages"`
	// Weight, of the forest, and MaxLevel are Mega-Merger's.
	Weight   json.Number `json:"weight,omitempty"`
	MaxLevel int         `json:"max_level,omitempty"`
	// Iterations is Yo-Yo's.
	Iterations int `json:"iterations,omitempty"`
	// Workload is the result of the whole system's controller.
	Workload fmt.Stringer `json:"workload,omitempty"`

	// Scenario is what that controller ran.
	Scenario *model.Scenario `json:"-"`
	// Tree has the edges of the elected forest.
	Tree []model.Edge `json:"-"`
	// Roots has the leaders' numbers.
	Roots []model.NodeID `json:"-"`
}

func (s *stage[M]) result(algorithm string, o *check.Outcome) *Result {
	g := s.run.Graph
	r := &Result{
		Algorithm: algorithm, Nodes: g.Nodes, Edges: len(g.Edges), Components: o.Components(),
		Leaders: []string{}, Messages: s.net.Messages(), Tree: o.Tree(),
	}
	for v := range model.NodeID(g.Nodes) {
		if o.Leader(v) == v {
			r.Roots, r.Leaders = append(r.Roots, v), append(r.Leaders, g.Name(v))
		}
	}
	return r
}

// weigh adds up in extra precision, so that the sum neither overflows nor shows rounding noise.
func weigh(tree []model.Edge) json.Number {
	var sum, weight big.Float
	sum.SetPrec(256)
	for _, e := range tree {
		sum.Add(&sum, weight.SetFloat64(e.Weight))
	}
	if sum.IsInt() && sum.MantExp(nil) <= 53 {
		return json.Number(sum.Text('f', 0))
	}
	return json.Number(sum.Text('g', 15))
}

func (r *Result) String() string {
	const shown = 5
	var b strings.Builder
	row := func(name string, value any) { fmt.Fprintf(&b, "%-11s %v\n", name, value) }
	row("algorithm", r.Algorithm)
	row("nodes", r.Nodes)
	row("edges", r.Edges)
	row("components", r.Components)
	if len(r.Leaders) > 0 {
		leaders := strings.Trim(fmt.Sprintf("%q", r.Leaders[:min(len(r.Leaders), shown)]), "[]")
		if len(r.Leaders) > shown {
			leaders += fmt.Sprintf(" and %d more", len(r.Leaders)-shown)
		}
		row("leaders", leaders)
	}
	if r.MaxLevel > 0 {
		row("weight", r.Weight)
		row("max level", r.MaxLevel)
	} else {
		row("iterations", r.Iterations)
	}
	row("messages", r.Messages)
	if r.Workload != nil {
		fmt.Fprintf(&b, "\n%s", r.Workload)
	}
	return b.String()
}
