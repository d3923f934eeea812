package blackbox_test

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"example.com/turnstile/model"
	"example.com/turnstile/properties"
	"example.com/turnstile/properties/blackbox"
)

// passes requires a campaign that finds nothing, and reaches its subject's marks and the others named.
func passes(t *testing.T, s blackbox.Subject, o blackbox.Options, marks ...string) {
	t.Helper()
	outcome, story, err := blackbox.Search(t.Context(), s, o)
	if err != nil || story != nil {
		t.Fatal(err, story)
	}
	unreached := outcome.Unreached(s.Protocol().Marks)
	for _, mark := range marks {
		if outcome.Reached[mark] == 0 {
			unreached = append(unreached, mark)
		}
	}
	if len(unreached) > 0 {
		t.Errorf("no run reached %q", unreached)
	}
}

// fails requires a story that has the text, on at most so many nodes.
func fails(t *testing.T, s blackbox.Subject, o blackbox.Options, text string, most int) {
	t.Helper()
	_, story, err := blackbox.Search(t.Context(), s, o)
	if err != nil || story == nil {
		t.Fatalf("no violation; error: %v", err)
	}
	if nodes, _ := story.Run.Size(); !strings.Contains(story.String(), text) || nodes > most {
		t.Errorf("want %q on at most %d nodes, got\n%s", text, most, story)
	}
}

// altered is the trivial controller with a say before each message.
type altered struct {
	central
	intercept func(n *altered, from model.NodeID, m string) (handled bool)
	heard     []string
}

func (n *altered) Receive(from model.NodeID, m string) {
	if !n.intercept(n, from, m) {
		n.central.Receive(from, m)
	}
}

func alter(intercept func(*altered, model.NodeID, string) bool) blackbox.Controller[string] {
	c := trivial
	c.New = func(s *blackbox.Site[string]) blackbox.ControllerNode[string] {
		return &altered{central: central{Site: s}, intercept: intercept}
	}
	return c
}

// on replaces the handling of one message.
func on(message string, act func(*altered)) blackbox.Controller[string] {
	return alter(func(n *altered, _ model.NodeID, m string) bool {
		if m == message {
			act(n)
		}
		return m == message
	})
}

func TestTrivialControllerPasses(t *testing.T) {
	for _, reorder := range []bool{false, true} {
		passes(t, trivial, blackbox.Options{Runs: 1000, Reorder: reorder}, "black box: an insertion is granted after its edge has gone")
	}
}

func TestControllerFaultsAreFound(t *testing.T) {
	cheap := trivial
	cheap.Bound = func(s *model.Scenario) int64 { return 2 * int64(len(s.Requests)) }
	unborn := blackbox.Controller[string]{New: func(*blackbox.Site[string]) blackbox.ControllerNode[string] { panic("in New") }}
	for text, c := range map[string]blackbox.Controller[string]{
		"panic at blackbox_test.go":                        unborn,
		"is grant number 1, but M is 0":                    on("reject", func(n *altered) { n.Grant() }),
		"permits unused after a reject: 1":                 on("permit", func(n *altered) { n.Reject() }),
		"is never answered":                                on("reject", func(*altered) {}),
		"is answered twice":                                on("reject", func(n *altered) { n.Reject(); n.Reject() }),
		"VIOLATION answered":                               on("ask", func(n *altered) { n.Reject() }),
		"messages are still in flight":                     on("reject", func(n *altered) { n.Send(n.Root, "ask") }),
		"sends up to -1, which is no node":                 on("ask", func(n *altered) { n.Send(n.Parent(), "up") }),
		"defined (Section 2.1): panic at blackbox_test.go": on("permit", func(n *altered) { n.heard[0] = "" }),
		"cost (your Bound): messages: 4":                   cheap,
	} {
		t.Run(text, func(t *testing.T) { fails(t, c, blackbox.Options{Nodes: 6, Requests: 8}, text, 3) })
	}
}

func TestAnswerWithNoRequest(t *testing.T) {
	run := &model.Run{Scenario: &model.Scenario{U: 2, Parents: []model.NodeID{-1, 0}, Requests: []model.Request{{At: 1}}}}
	story := properties.Tell(on("ask", func(n *altered) { n.Reject() }).Protocol(), run)
	if !strings.Contains(story.String(), `node 0 answers "rejected", but has had no request`) {
		t.Error(story)
	}
}

func TestLinksKeepOrderUnlessAsked(t *testing.T) {
	c := alter(func(n *altered, from model.NodeID, m string) bool {
		switch {
		case m == "ask":
			n.Send(from, "first")
		case m == "first":
			n.heard = append(n.heard, m)
		case len(n.heard) == 0:
			panic("overtaken")
		default:
			n.heard = n.heard[1:]
		}
		return m == "first"
	})
	c.Bound, c.Ops = nil, nil
	passes(t, c, blackbox.Options{Runs: 200})
	fails(t, c, blackbox.Options{Reorder: true}, "overtaken", 1)
}

// watcher checks the harness: what a node is told of the tree must agree with what its neighbours are.
type watcher struct {
	central
	sites   map[model.NodeID]*blackbox.Site[string]
	adopted []model.NodeID
}

func (n *watcher) Adopt(child model.NodeID) {
	n.adopted = append(n.adopted, child)
	n.Send(child, "welcome")
}

func (n *watcher) Receive(from model.NodeID, m string) {
	for _, child := range n.Children() {
		if n.sites[child].Parent() != n.ID || !slices.Contains(n.adopted, child) {
			panic(fmt.Sprint("a stranger among the children: ", child))
		}
	}
	if n.ID != n.Root && !slices.Contains(n.sites[n.Parent()].Children(), n.ID) {
		panic("not among the parent's children")
	}
	if m != "welcome" {
		n.central.Receive(from, m)
	}
}

func TestNeighboursAgreeOnTheTree(t *testing.T) {
	sites := map[model.NodeID]*blackbox.Site[string]{}
	c := blackbox.Controller[string]{Ops: trivial.Ops, New: func(s *blackbox.Site[string]) blackbox.ControllerNode[string] {
		if sites[s.ID] = s; s.ID != s.Root && s.Depth != sites[s.Parent()].Depth+1 {
			panic("wrong depth")
		}
		return &watcher{central{Site: s}, sites, s.Children()}
	}}
	passes(t, c, blackbox.Options{Runs: 500}, "black box: a message comes for a removed node")
}

func TestSendCostsTheDistance(t *testing.T) {
	// 0 - 1 - 2 - 3, and 4 under 1. Each request is done before the next.
	s := &model.Scenario{M: 9, U: 6, Parents: []model.NodeID{-1, 0, 1, 2, 1}, Requests: []model.Request{
		{Op: model.Remove, At: 2}, {Op: model.AddInternal, At: 1, Child: 4, Node: 5}, {At: 3}}}
	c := alter(func(n *altered, _ model.NodeID, m string) bool {
		if m == "permit" && n.ID == 3 {
			n.Send(4, "across")
			n.Send(2, "across")
		}
		return m == "across"
	})
	story := properties.Tell(c.Protocol(), &model.Run{Scenario: s, Schedule: model.Schedule{Scheduler: model.Replay}})
	if got, want := story.Result.String(), fmt.Sprintln(2*2+2*1+2*2+3+1, "messages"); got != want || story.Verdict.Failed() {
		t.Errorf("got %s, want %s%s", got, want, story)
	}
}

func TestOnlySupportedOpsOccur(t *testing.T) {
	c := trivial
	c.Ops = []model.Op{model.Remove}
	campaign, seen := properties.Campaign{Protocol: c.Protocol()}, map[model.Op]bool{}
	for i := range int64(200) {
		run := campaign.Case(i)
		if err := campaign.Protocol.Accepts(run); err != nil {
			t.Fatal(err)
		}
		for _, r := range run.Scenario.Requests {
			seen[r.Op] = true
		}
	}
	if got := slices.Sorted(maps.Keys(seen)); !slices.Equal(got, []model.Op{model.OpEvent, model.Remove}) {
		t.Errorf("the requests had the ops %v", got)
	}
}

// card is one node's edges.
type card struct {
	owner model.NodeID
	edges []blackbox.Neighbour
}

// gossip floods every node's card, and decides once it has the card of every node that it has heard of.
type gossip struct {
	*blackbox.Vertex[card]
	cards  map[model.NodeID][]blackbox.Neighbour
	decide func(*gossip)
}

func (n *gossip) Wake() { n.Receive(model.None, card{n.ID, n.Neighbours}) }

func (n *gossip) Receive(_ model.NodeID, c card) {
	if _, known := n.cards[c.owner]; known {
		return
	}
	n.cards[c.owner] = c.edges
	for _, peer := range n.Neighbours {
		n.Send(peer.ID, c)
	}
	for _, edges := range n.cards {
		for _, e := range edges {
			if _, known := n.cards[e.ID]; !known {
				return
			}
		}
	}
	n.decide(n)
}

func (n *gossip) smallest() model.NodeID { return slices.Min(slices.Collect(maps.Keys(n.cards))) }

// prim elects the smallest id, and chooses the node's edges of the least tree under an order.
func prim(order func(a, b blackbox.Neighbour) int) func(*gossip) {
	return func(n *gossip) {
		n.Elect(n.smallest())
		reached, frontier := map[model.NodeID]bool{n.ID: true}, slices.Clone(n.Neighbours)
		for len(frontier) > 0 {
			e := slices.MinFunc(frontier, order)
			if reached[e.ID] = true; slices.Contains(n.Neighbours, e) {
				n.Choose(e.ID)
			}
			frontier = slices.DeleteFunc(append(frontier, n.cards[e.ID]...), func(e blackbox.Neighbour) bool { return reached[e.ID] })
		}
	}
}

func gossiping(decide func(*gossip)) blackbox.Election[card] {
	return blackbox.Election[card]{MinimumTree: true, New: func(v *blackbox.Vertex[card]) blackbox.ElectionNode[card] {
		return &gossip{v, map[model.NodeID][]blackbox.Neighbour{}, decide}
	}}
}

func TestElectionsPass(t *testing.T) {
	passes(t, extinction, blackbox.Options{Runs: 500})
	for _, order := range []func(a, b blackbox.Neighbour) int{
		func(a, b blackbox.Neighbour) int { return a.Rank - b.Rank },
		func(a, b blackbox.Neighbour) int { return cmp.Or(cmp.Compare(a.Weight, b.Weight), b.Rank-a.Rank) }, // ties the other way
	} {
		passes(t, gossiping(prim(order)), blackbox.Options{Runs: 200, Nodes: 7})
	}
}

func TestElectionFaultsAreFound(t *testing.T) {
	cheap := extinction
	cheap.Bound = func(g *model.Graph) int64 { return int64(2 * len(g.Edges)) }
	for text, e := range map[string]blackbox.Subject{
		"both lead one component":  gossiping(func(n *gossip) { n.Elect(n.ID) }),
		"never learns the leader":  gossiping(func(*gossip) {}),
		"no node of its component": gossiping(func(n *gossip) { n.Elect(n.smallest() - 1) }),
		"and later":                gossiping(func(n *gossip) { n.Elect(n.ID); n.Elect(n.smallest()) }),
		"has no neighbour":         gossiping(func(n *gossip) { n.Send(n.ID, card{}) }),
		"do not join":              gossiping(func(n *gossip) { n.Elect(n.smallest()) }),
		"where a minimum tree has": gossiping(prim(func(a, b blackbox.Neighbour) int { return b.Rank - a.Rank })),
		"closes a cycle": gossiping(func(n *gossip) {
			n.Elect(n.smallest())
			for _, peer := range n.Neighbours {
				n.Choose(peer.ID)
			}
		}),
		"cost (your Bound)": cheap,
	} {
		t.Run(text, func(t *testing.T) { fails(t, e, blackbox.Options{Nodes: 5}, text, 3) })
	}
}
