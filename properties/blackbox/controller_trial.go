package blackbox

import (
	"fmt"
	"slices"

	"example.com/turnstile/dist"
	"example.com/turnstile/dist/network"
	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
	"example.com/turnstile/properties/trial"
)

var (
	allSpent        = invariants.NewMark("black box: a reject, and all M permits granted")
	livenessBites   = invariants.NewMark("black box: a reject with 0 < W < M")
	overlap         = invariants.NewMark("black box: two requests wait at once")
	controllerMarks = []invariants.Mark{allSpent, livenessBites, overlap}

	grantedOp = func() (marks [model.RemoveEdge + 1]invariants.Mark) {
		for op := range marks {
			marks[op] = invariants.NewMark(fmt.Sprintf("black box: %s granted", model.Op(op)))
		}
		return marks
	}()
	// Only a controller that writes to a node with no request of its own can meet the first.
	inherited = invariants.NewMark("black box: a message comes for a removed node")
	edgeGone  = invariants.NewMark("black box: an insertion is granted after its edge has gone")
)

// controllerTrial plays the environment of Section 2.1 for a user's controller.
type controllerTrial[M any] struct {
	Controller[M]
	post[M]
	scenario *model.Scenario
	exchange func(model.Event)
	tree     model.Tree
	seats    []seat[M]
	arrivals dist.Arrivals
	answers  invariants.Answers

	decided           []model.Event // answers that have yet to take effect
	waiting           int
	granted, rejected int64
	walks             int64
}

type seat[M any] struct {
	node     ControllerNode[M]
	created  bool
	depth    int
	children []model.NodeID
	request  int32 // the latest to arrive
	open     bool
	// The latest walk of distance to pass here, and after how many hops.
	walk, hops int64
}

// Start implements trial.Trial.
func (t *controllerTrial[M]) Start(run *model.Run, o trial.Options, v *invariants.Verdict) (network.Network, int64) {
	s := run.Scenario
	span := s.Span()
	t.scenario, t.exchange, t.seats = s, o.Exchange, model.Reuse(t.seats, span)
	t.decided, t.waiting, t.granted, t.rejected = t.decided[:0], 0, 0, 0
	t.open(run, span, o, v, t.deliver)
	defer t.locatePanic()
	if t.Bound != nil {
		t.bound = max(t.Bound(s), 0)
	}
	t.tree.Reset(s, span)
	t.answers.Reset(s, v)
	for u, p := range s.Parents {
		if t.seats[u].created = true; p != model.None {
			t.seats[p].children = append(t.seats[p].children, model.NodeID(u))
		}
	}
	root := s.Root()
	for queue := []model.NodeID{root}; len(queue) > 0; queue = queue[1:] {
		t.create(queue[0], root)
		queue = append(queue, t.seats[queue[0]].children...)
	}
	t.arrivals.Reset(s, func(i int32) { t.input(s.Requests[i].At, i) })
	// Enough for each request to cross each edge 16 times.
	return &t.post, t.limit(model.Product(16, int64(span), int64(len(s.Requests))+16))
}

func (t *controllerTrial[M]) create(v, root model.NodeID) {
	s, seat := t.scenario, &t.seats[v]
	if seat.created, seat.request = true, model.NoRequest; v != root {
		seat.depth = t.seats[t.tree.Parent(v)].depth + 1
	}
	seat.node = t.New(&Site[M]{ID: v, Root: root, Depth: seat.depth, M: s.M, W: s.W, U: s.U, trial: t, id: v})
}

func (t *controllerTrial[M]) deliver(from, to model.NodeID, l letter[M]) {
	if from == model.Environment {
		t.arrive(l.request)
	} else {
		heir := t.heir(to)
		if heir != to && t.narrate != nil {
			t.narrate(fmt.Sprintf("%d stands in for the removed node %d", heir, to))
		}
		t.verdict.Marks.ReachIf(heir != to, inherited)
		t.tellDelivery(from, heir, l)
		t.seats[heir].node.Receive(from, l.body)
	}
	for i := 0; i < len(t.decided); i++ { // a node may answer when it adopts a child
		t.takeEffect(t.decided[i])
	}
	t.decided = t.decided[:0]
}

// arrive keeps a void request from the node.
func (t *controllerTrial[M]) arrive(i int32) {
	r := t.scenario.Requests[i]
	t.observe(model.Event{What: model.What{Kind: model.Arrived}, Request: i, Node: r.At})
	if t.tree.Void(r) {
		t.observe(model.Event{What: model.What{Kind: model.Answered, Answer: model.Void}, Request: i, Node: r.At})
		t.arrivals.Done(i, r)
		return
	}
	seat := &t.seats[r.At]
	seat.request, seat.open = i, true
	t.waiting++
	t.verdict.Marks.ReachIf(t.waiting > 1, overlap)
	seat.node.Request(r)
}

func (t *controllerTrial[M]) answer(v model.NodeID, a model.Answer) {
	seat := &t.seats[v]
	if seat.request == model.NoRequest {
		t.verdict.Fail(invariants.Answered, "node %d answers %q, but has had no request", v, a)
		return
	}
	e := model.Event{What: model.What{Kind: model.Answered, Answer: a}, Request: seat.request, Node: v}
	if t.observe(e); seat.open {
		seat.open, t.waiting, t.decided = false, t.waiting-1, append(t.decided, e)
	}
}

func (t *controllerTrial[M]) observe(e model.Event) {
	if t.narrate != nil {
		t.narrate(t.scenario.Name(e.Request) + ": " + t.scenario.Tell(e))
	}
	if t.exchange != nil {
		t.exchange(e)
	}
	t.answers.Observe(e)
}

func (t *controllerTrial[M]) takeEffect(e model.Event) {
	r := t.scenario.Requests[e.Request]
	switch {
	case e.Answer == model.Rejected:
		t.rejected++
	case t.tree.Void(r): // the permit is spent, and nothing changes
		t.granted++
		t.verdict.Marks.Reach(edgeGone)
	default:
		t.granted++
		t.verdict.Marks.Reach(grantedOp[r.Op])
		t.change(r)
	}
	t.arrivals.Done(e.Request, r)
}

// change performs a topological event in one step: the paper's "safe manner".
func (t *controllerTrial[M]) change(r model.Request) {
	t.tree.Apply(r)
	switch r.Op {
	case model.AddLeaf:
		t.create(r.Node, t.scenario.Root())
		t.adopt(r.At, r.Node)
	case model.AddInternal:
		t.disown(r.At, r.Child)
		t.create(r.Node, t.scenario.Root())
		t.adopt(r.At, r.Node)
		t.adopt(r.Node, r.Child)
	case model.Remove:
		parent := t.tree.Parent(r.At)
		t.disown(parent, r.At)
		t.adopt(parent, t.seats[r.At].children...)
	}
}

func (t *controllerTrial[M]) adopt(parent model.NodeID, children ...model.NodeID) {
	seat := &t.seats[parent]
	seat.children = append(seat.children, children...)
	if adopter, ok := seat.node.(Adopter); ok {
		for _, child := range children {
			adopter.Adopt(child)
		}
	}
}

func (t *controllerTrial[M]) disown(parent, child model.NodeID) {
	seat := &t.seats[parent]
	seat.children = slices.DeleteFunc(seat.children, func(v model.NodeID) bool { return v == child })
}

// heir is v, or once v is removed the node that has what it held.
func (t *controllerTrial[M]) heir(v model.NodeID) model.NodeID {
	if t.tree.Exists(v) {
		return v
	}
	return t.tree.Parent(v)
}

func (t *controllerTrial[M]) route(from, to model.NodeID, m M) {
	if to < 0 || int(to) >= len(t.seats) || !t.seats[to].created {
		panic(fmt.Sprintf("node %d sends %+v to %d, which is no node", from, m, to))
	}
	t.send(from, to, t.distance(t.heir(from), t.heir(to)), m)
}

// distance climbs from both ends in turn, so that its time follows its result and not the depth.
func (t *controllerTrial[M]) distance(a, b model.NodeID) int64 {
	t.walks++
	for hops, ends := int64(0), [2]model.NodeID{a, b}; ; hops++ {
		for i, v := range ends {
			if v == model.None {
				continue
			}
			seat := &t.seats[v]
			if seat.walk == t.walks {
				return seat.hops + hops
			}
			seat.walk, seat.hops, ends[i] = t.walks, hops, t.tree.Parent(v)
		}
	}
}

// Finish implements trial.Trial.
func (t *controllerTrial[M]) Finish() {
	s := t.scenario
	if t.answers.Complete() {
		t.answers.Live(s.W)
	}
	t.checkCost()
	t.verdict.Marks.ReachIf(t.rejected > 0 && t.granted == s.M && s.M > 0, allSpent)
	t.verdict.Marks.ReachIf(t.rejected > 0 && 0 < s.W && s.W < s.M, livenessBites)
}
