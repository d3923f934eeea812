package cli

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
	"example.com/turnstile/model/graphfile"
	"example.com/turnstile/properties/election"
	"example.com/turnstile/properties/trial"
)

const largeGraph = 1 << 20 // edges

type electFlags struct {
	run model.Run
	graphFlags
	wake              []string
	requests          int
	workload          model.Scenario
	files             runFiles
	dot, saveScenario string
}

func electCommand() *cobra.Command {
	var e electFlags
	cmd := &cobra.Command{
		Use:   "elect GRAPH",
		Short: "Elect a leader on a network, and show each cost beside its bound",
		Example: `  turnstile elect testdata/graphs/towns.csv --dot tree.dot
  turnstile elect testdata/graphs/towns.csv --algorithm yo-yo
  turnstile elect testdata/graphs/towns.csv --requests 50 --save-scenario towns.json`,
		Args: oneFile("graph file"),
		RunE: func(cmd *cobra.Command, args []string) error { return e.elect(cmd, args[0]) },
	}
	f := cmd.Flags()
	e.addFlags(cmd)
	f.StringArrayVar(&e.wake, "wake", nil, "the `name` of a node that wakes by itself; may be repeated (default all)")
	f.StringVar(&e.dot, "dot", "", "write the elected tree to this `file`, for Graphviz")
	f.IntVar(&e.requests, "requests", 0, "then run a controller on the tree, with this many generated requests")
	f.StringVar((*string)(&e.workload.Controller), "controller", string(model.Basic), fmt.Sprintf("that controller: one of %v", model.Controllers))
	f.Int64Var(&e.workload.M, "permits", 0, "its M (default drawn)")
	f.Int64Var(&e.workload.W, "waste", 0, "its W (default drawn)")
	f.StringVar(&e.saveScenario, "save-scenario", "", "save the tree and the requests in this scenario `file`")
	scheduleFlags(cmd, &e.run.Schedule, model.Random)
	readingFlag(cmd, &e.run.Reading)
	e.files.addFlags(cmd)
	return cmd
}

func (e *electFlags) elect(cmd *cobra.Command, path string) error {
	alone, p, err := e.protocols(cmd, path)
	if err != nil {
		return err
	}
	file, err := graphfile.Load(path, e.weight)
	if err != nil {
		return err
	}
	// For the peak on large graphs: keep one copy of the edges, return what the reader used, and
	// collect often, which is cheap as the run's arrays hold no pointers.
	file.Graph.Edges = file.Graph.Roads(new([]model.Edge))
	debug.FreeOSMemory()
	if len(file.Graph.Edges) > largeGraph {
		debug.SetGCPercent(5)
	}
	e.run.Protocol, e.run.Graph = p.Name, file.Graph
	if e.run.Asleep, err = sleepers(file.Graph, e.wake); err != nil {
		return err
	}
	if e.requests > 0 {
		e.drawWorkload(cmd, alone)
	}
	if err := p.Accepts(&e.run); err != nil {
		return err
	}
	if err := e.files.view(p, p.New(), &e.run, path); err != nil {
		return err
	}
	var v invariants.Verdict
	t, r := p.New(), &electResult{Format: file.Format, WeighedBy: file.Weight, doubts: doubtsAbout(file), file: file}
	trial.Execute(t, &e.run, trial.Options{}, &v)
	trial.Protect(&v, func() { r.Result = t.Result().(*election.Result) })
	if err := e.write(r.Result, &v); err != nil {
		return err
	}
	return report(cmd, r, verdictOf(&v))
}

// protocols checks the flags before the graph is read. It returns the election, and what is to run.
func (e *electFlags) protocols(cmd *cobra.Command, path string) (alone, p *trial.Protocol, err error) {
	a, err := e.lookUp()
	forWorkload := slices.ContainsFunc([]string{"requests", "controller", "permits", "waste", "save-scenario"}, cmd.Flags().Changed)
	switch p = a.alone; {
	case err != nil:
	case a.system == nil && (forWorkload || e.dot != ""):
		err = fmt.Errorf("%s leaves no tree", p.Name)
	case forWorkload && (e.requests < 1 || e.requests > model.MaxRequests):
		err = fmt.Errorf("a controller workload needs --requests, from 1 to %d", model.MaxRequests)
	case !slices.Contains(model.Controllers, e.workload.Controller):
		err = fmt.Errorf("--controller is %q: use one of %v", e.workload.Controller, model.Controllers)
	case forWorkload:
		p = a.system
	}
	if err != nil {
		return nil, nil, err
	}
	return a.alone, p, errors.Join(e.files.check(path, e.dot, e.saveScenario), p.Reads(e.run.Reading), e.run.Schedule.Validate())
}

// sleepers lists the nodes that are not named, or none if no node is.
func sleepers(g *model.Graph, names []string) (asleep []model.NodeID, err error) {
	if len(names) == 0 {
		return nil, nil
	}
	found := make([]bool, len(names))
	for v := range model.NodeID(g.Nodes) {
		if i := slices.Index(names, g.Name(v)); i >= 0 {
			found[i] = true
		} else {
			asleep = append(asleep, v)
		}
	}
	for _, name := range names {
		if !found[slices.Index(names, name)] {
			return nil, fmt.Errorf("--wake: the graph has no node named %q", name)
		}
	}
	return asleep, nil
}

func (e *electFlags) drawWorkload(cmd *cobra.Command, alone *trial.Protocol) {
	s := &model.Scenario{Controller: e.workload.Controller}
	e.run.Scenario = s
	election.Workload(alone, &e.run, rand.New(rand.NewPCG(e.run.Schedule.Seed, 0)), e.requests)
	if cmd.Flags().Changed("permits") {
		s.M = e.workload.M
	}
	if cmd.Flags().Changed("waste") {
		s.W = e.workload.W
	}
}

// write saves the files that were asked for. After a violation only the run is sure to exist.
func (e *electFlags) write(r *election.Result, v *invariants.Verdict) error {
	errs := []error{e.files.save(&e.run, v)}
	if e.saveScenario != "" && r != nil && r.Scenario != nil {
		errs = append(errs, r.Scenario.Save(e.saveScenario))
	}
	if e.dot != "" && r != nil {
		var dot bytes.Buffer
		errs = append(errs, graphfile.WriteDOT(&dot, e.run.Graph, r.Tree, r.Roots), model.WriteFile(e.dot, dot.Bytes()))
	}
	return errors.Join(errs...)
}

type electResult struct {
	*election.Result
	Format    string `json:"format"`
	WeighedBy string `json:"weight_attribute,omitempty"`
	doubts

	file *graphfile.File
}

func (r *electResult) String() string {
	var b strings.Builder
	if fmt.Fprintf(&b, "Read as %s; ", r.Format); r.WeighedBy == "" {
		b.WriteString("every edge weighs 1.\n")
	} else {
		fmt.Fprintf(&b, "weights from %q.\n", r.WeighedBy)
	}
	r.doubts.print(&b)
	if f := r.file; f.Loops+f.Parallels > 0 {
		fmt.Fprintf(&b, "Self-loops dropped: %d. Parallel edges merged: %d.\n", f.Loops, f.Parallels)
	}
	if r.file.Unweighted > 0 && r.WeighedBy != "" {
		fmt.Fprintf(&b, "Edges with no weight, taken as 1: %d.\n", r.file.Unweighted)
	}
	if r.Result != nil {
		fmt.Fprintf(&b, "\n%s", r.Result)
	}
	return b.String()
}
