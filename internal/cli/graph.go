package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"example.com/turnstile/model/graphfile"
	"example.com/turnstile/properties/election"
	"example.com/turnstile/properties/trial"
)

// algorithm is an election, and the whole system built on it if there is one.
type algorithm struct{ alone, system *trial.Protocol }

var algorithms = map[string]algorithm{
	election.MegaMerger.Name:   {election.MegaMerger, election.System},
	election.YoYo.Name:         {election.YoYo, election.YoYoSystem},
	election.UnprunedYoYo.Name: {alone: election.UnprunedYoYo},
}

const algorithmNames = "mega-merger, yo-yo or yo-yo-unpruned"

// graphFlags are those that elect and explore share.
type graphFlags struct{ algorithm, weight string }

func (g *graphFlags) addFlags(cmd *cobra.Command) {
	cmd.Flags().StringVar(&g.algorithm, "algorithm", election.MegaMerger.Name, algorithmNames)
	cmd.Flags().StringVar(&g.weight, "weight", "", "the edge attribute to weigh by, by `name`")
}

func (g *graphFlags) lookUp() (algorithm, error) {
	a, known := algorithms[strings.ToLower(g.algorithm)]
	if !known {
		return a, fmt.Errorf("--algorithm is %q: use %s", g.algorithm, algorithmNames)
	}
	return a, nil
}

// doubts are the choices made in reading a graph that its author may not have meant.
type doubts struct {
	PassedOver  []string `json:"passed_over,omitempty"`
	GuessedEnds []string `json:"guessed_ends,omitempty"`
}

func doubtsAbout(f *graphfile.File) doubts { return doubts{f.PassedOver, f.GuessedEnds} }

func (d doubts) print(w io.Writer) {
	if len(d.GuessedEnds) > 0 {
		fmt.Fprintf(w, "Nodes taken from the columns %q. To choose others, name them source and target.\n", d.GuessedEnds)
	}
	if len(d.PassedOver) > 0 {
		fmt.Fprintf(w, "Numeric attributes passed over: %q. Choose one with --weight.\n", d.PassedOver)
	}
}
