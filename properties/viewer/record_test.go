package viewer

import (
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
	"example.com/turnstile/properties"
	"example.com/turnstile/properties/controller"
	"example.com/turnstile/properties/trial"
)

const errata = "../../testdata/errata"

func load(t testing.TB, id string) *model.Counterexample {
	t.Helper()
	_, c, err := properties.Load(filepath.Join(errata, id+".json"))
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func protocolOf(t testing.TB, c *model.Counterexample) *trial.Protocol {
	t.Helper()
	p, err := properties.Lookup(c.Protocol)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func record(t testing.TB, c *model.Counterexample, wrap ...func(trial.Trial) trial.Trial) *Trace {
	t.Helper()
	p := protocolOf(t, c)
	under := p.New()
	for _, w := range wrap {
		under = w(under)
	}
	trace, _, err := recordRun(p, under, c)
	if err != nil {
		t.Fatal(err)
	}
	return trace
}

// undescribed hides all that a trial could tell the viewer.
func undescribed(t trial.Trial) trial.Trial { return struct{ trial.Trial }{t} }

// onPath is a run on a path of nodes, with requests at its far end.
func onPath(nodes, requests int) *model.Counterexample {
	s := &model.Scenario{M: 1 << 30, W: 1, U: int64(nodes), Psi: 2, Phi: 1}
	for v := range model.NodeID(nodes) {
		s.Parents = append(s.Parents, v-1)
	}
	for i := range requests {
		s.Requests = append(s.Requests, model.Request{At: model.NodeID(nodes - 1 - i%nodes)})
	}
	return &model.Counterexample{Run: model.Run{Protocol: string(model.Basic), Scenario: s}}
}

// frame is a node as the page would read it back.
type frame struct {
	View  string
	Links map[model.NodeID]string
}

func encode[T trial.NodeView | trial.Sign](value T) string {
	text, _ := json.Marshal(value)
	return string(text)
}

func frameOf(view trial.NodeView) frame {
	f := frame{encode(view), map[model.NodeID]string{}}
	for _, l := range view.Links {
		f.Links[l.Peer] = encode(l.Sign)
	}
	return f
}

func (h history) at(time int) int {
	value := never
	for _, change := range h {
		if change[0] <= time {
			value = change[1]
		}
	}
	return value
}

func (f *film) at(v model.NodeID, time int) frame {
	out := frame{string(f.trace.Views.values[f.Nodes[v].at(time)]), map[model.NodeID]string{}}
	for peer, h := range f.Links[v] {
		if sign := h.at(time); sign != never {
			out.Links[peer] = string(f.trace.Signs.values[sign])
		}
	}
	return out
}

func TestEveryErratumOpensAtItsViolation(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(errata, "*.json"))
	if len(paths) == 0 {
		t.Fatal("no errata")
	}
	for _, path := range paths {
		id := strings.TrimSuffix(filepath.Base(path), ".json")
		c := load(t, id)
		trace, told := record(t, c), properties.Tell(protocolOf(t, c), &c.Run)
		told.Lead(c.Claim)
		var shown []invariants.Violation
		for _, v := range trace.Violations {
			if shown = append(shown, v.Violation); v.Statement == "" || (v.Step == never) == (v.Turn == never) {
				t.Errorf("%s: %+v needs a statement and one moment", id, v)
			}
		}
		if diff := cmp.Diff(told.Verdict.Violations, shown); diff != "" || shown[0].Claim != c.Claim {
			t.Errorf("%s: watching changes the verdict, or %s is not first:\n%s", id, c.Claim, diff)
		}
		if sequential := controller.IsSequential(c.Reading); sequential != (trace.Execution == nil) || sequential && trace.Serial == nil {
			t.Errorf("%s: a sequential run, and no other, has only a serial order", id)
		}
	}
}

func TestViolationsAreShownWhereTheyHappen(t *testing.T) {
	// Harmless requests after the failing one must not move the page to the end.
	c := load(t, "S4")
	failing := len(c.Scenario.Requests)
	c.Scenario.Requests = append(c.Scenario.Requests, model.Request{}, model.Request{})
	if trace := record(t, c); trace.Violations[0].Turn != failing || len(trace.Turns) != failing+3 {
		t.Errorf("S4 is shown at turn %d of %d, want %d", trace.Violations[0].Turn, len(trace.Turns)-1, failing)
	}
	if trace := record(t, load(t, "S2")); trace.Violations[0].Turn != 1 {
		t.Errorf("S2 is shown at turn %d, not at the request that has no rule", trace.Violations[0].Turn)
	}
	trace := record(t, load(t, "D9"))
	if step := trace.Violations[0].Step; !slices.ContainsFunc(trace.Steps[step].Lines, func(line int) bool {
		return strings.Contains(string(trace.Texts.values[line]), "lost")
	}) {
		t.Errorf("D9 is shown at step %d, where no message is lost", step)
	}
}

// The oracle steps a second trial by hand, and looks at every node after every step.
func TestChangesAddUpToWholeFrames(t *testing.T) {
	var frames, domains int
	for _, p := range properties.Protocols {
		campaign := properties.Campaign{Protocol: p, Seed: 1, Size: trial.Size{Nodes: 12, Requests: 6}}
		for number := range int64(4) {
			c := &model.Counterexample{Run: *campaign.Case(number)}
			trace := record(t, c)
			if len(trace.Violations) > 0 {
				t.Fatalf("%s, run %d: %v", p.Name, number, trace.Violations)
			}
			oracle, described := p.New().(trial.Viewable)
			if !described {
				continue
			}
			net, _ := oracle.Start(&c.Run, trial.Options{}, new(invariants.Verdict))
			for more := true; more; more = net.Step() {
				for v := range model.NodeID(len(trace.Names)) {
					want, got := frameOf(oracle.ViewNode(v)), trace.Execution.at(v, int(net.Steps()))
					if frames++; want.View != got.View || !maps.Equal(want.Links, got.Links) {
						t.Fatalf("%s, run %d, step %d, node %d:\n%s", p.Name, number, net.Steps(), v, cmp.Diff(want, got))
					}
				}
			}
			if int(net.Steps()) != len(trace.Steps)-1 {
				t.Errorf("%s, run %d: %d steps are shown of %d", p.Name, number, len(trace.Steps)-1, net.Steps())
			}
			checkEndsAlike(t, trace)
			domains += len(trace.Domains)
			checkDomains(t, trace)
		}
	}
	if t.Logf("%d frames, %d domains", frames, domains); domains == 0 {
		t.Error("no run had a domain")
	}
}

// checkEndsAlike wants nothing in red on the page of a run that passed.
func checkEndsAlike(t *testing.T, trace *Trace) {
	t.Helper()
	for _, turn := range trace.Turns {
		if turn.Distributed != nil {
			t.Errorf("%s: %+v is shown to differ", trace.Title, turn)
		}
	}
	for v := 0; trace.Serial != nil && v < len(trace.Names); v++ {
		var ends [2]trial.NodeView
		for i, f := range []*film{trace.Execution, trace.Serial} {
			if err := json.Unmarshal([]byte(f.at(model.NodeID(v), MaxSteps).View), &ends[i]); err != nil {
				t.Fatal(err)
			}
		}
		if ends[0].Absent != ends[1].Absent || !slices.Equal(ends[0].Signs, ends[1].Signs) {
			t.Errorf("%s: node %d ends as %+v, but serially as %+v", trace.Title, v, ends[0], ends[1])
		}
	}
}

// checkDomains holds each domain, for as long as it is drawn, to the tree that it is drawn on.
func checkDomains(t *testing.T, trace *Trace) {
	t.Helper()
	for _, d := range trace.Domains {
		for turn := d.From; turn < d.Until; turn++ {
			if !strings.Contains(trace.Serial.at(d.Host, turn).View, fmt.Sprintf("level-%d package", d.Level)) {
				t.Errorf("turn %d: the host of %+v has no such package", turn, d)
			}
			for i, above := range append(slices.Clone(d.Nodes), d.Host)[1:] {
				if trace.Serial.at(d.Nodes[i], turn).Links[above] == "" {
					t.Errorf("turn %d: %+v does not hang from its host", turn, d)
				}
			}
		}
	}
}

func TestAnUndescribedProtocolKeepsItsNetworkMessagesAndStory(t *testing.T) {
	c := load(t, "D5")
	full, bare := record(t, c), record(t, c, undescribed)
	lines := func(trace *Trace) (counts []int) {
		for _, s := range trace.Steps {
			counts = append(counts, len(s.Lines))
		}
		return counts
	}
	if bare.Described || bare.Serial != nil || len(bare.Messages) != len(full.Messages) || !slices.Equal(lines(bare), lines(full)) {
		t.Errorf("it has %d messages and the story %v, want %d and %v", len(bare.Messages), lines(bare), len(full.Messages), lines(full))
	}
	inserted := c.Scenario.Requests[0].Node
	if before, after := bare.Execution.at(inserted, 0), bare.Execution.at(inserted, len(bare.Steps)); !strings.Contains(before.View, "absent") || len(after.Links) != 2 {
		t.Errorf("the inserted node goes from %v to %v, want from absent to two links", before, after)
	}
}

func TestEachNodeHasAPlaceOfItsOwnBelowItsParent(t *testing.T) {
	campaign := properties.Campaign{Protocol: controller.Protocol(model.Basic), Seed: 2, Size: trial.Size{Nodes: 20, Requests: 30}}
	for number := range int64(40) {
		trace, taken := record(t, &model.Counterexample{Run: *campaign.Case(number)}), map[point]bool{}
		for v, place := range trace.Places {
			if trace.Execution.existed[v] && (place[1] < 0 || taken[place]) {
				t.Fatalf("run %d: node %d is at %v", number, v, place)
			}
			taken[place] = true
			for parent := range trace.Execution.Links[v] {
				if trace.Places[parent][1] >= place[1] {
					t.Fatalf("run %d: node %d is not below %d", number, v, parent)
				}
			}
		}
	}
}

func TestRunsPastTheLimitsAreRefused(t *testing.T) {
	threads, long := onPath(2, 1), onPath(1000, MaxSteps/3000)
	threads.Schedule.Scheduler, long.Scenario.Psi = model.Goroutines, 1000 // every agent walks to the root
	dense := &model.Graph{Nodes: 300, Edges: make([]model.Edge, MaxEdges+1)}
	for want, c := range map[string]*model.Counterexample{
		"5000 nodes":     onPath(MaxNodes+1, 1),
		"10000 requests": onPath(2, MaxRequests+1),
		"20000 edges":    {Run: model.Run{Protocol: "yo-yo", Graph: dense}},
		"200000 steps":   long,
		"goroutines":     threads,
	} {
		p := protocolOf(t, c)
		if _, _, err := recordRun(p, p.New(), c); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a refusal that names %s", err, want)
		}
	}
}
