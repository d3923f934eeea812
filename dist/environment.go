package dist

import "example.com/turnstile/model"

// notice is what a node tells the environment.
type notice struct {
	what    noticeKind
	subject int32
}

type noticeKind uint8

const (
	finished noticeKind = iota // the node of request subject can take its next one
	settled                    // node subject now exists, or never will
	prepared                   // the application is ready for the first request
)

// environment hands in each request as soon as it may arrive: once its node has finished the one
// before, and the fate of each new node that it names is settled. The schedule does the rest.
type environment struct {
	requests []pending
	nodes    []mention
	post     func(request int32)
}

// Links in these lists are an index plus one, so that 0 ends a list.
type pending struct {
	waits    int32    // what it still waits for
	next     int32    // the next request at the same node
	nextName [2]int32 // the next mention of each node that it names, as 2*request + which
}

type mention struct {
	last      int32 // the last request at this node
	waiting   int32 // the first mention that waits for this node
	unsettled bool
}

func (e *environment) reset(s *model.Scenario, span int) {
	e.requests, e.nodes = model.Reuse(e.requests, len(s.Requests)), model.Reuse(e.nodes, span)
	for i := range s.Requests {
		r, p, id := &s.Requests[i], &e.requests[i], int32(i)
		at := &e.nodes[r.At]
		if at.last != 0 {
			e.requests[at.last-1].next = id + 1
			p.waits++
		}
		at.last = id + 1
		e.await(id, 0, r.At)
		if other := r.Other(); other != nil {
			e.await(id, 1, *other)
		}
		if r.Op.Creates() {
			e.nodes[r.Node].unsettled = true
		}
		if p.waits == 0 {
			e.post(id)
		}
	}
}

func (e *environment) await(request, which int32, v model.NodeID) {
	if m, p := &e.nodes[v], &e.requests[request]; m.unsettled {
		p.nextName[which], m.waiting = m.waiting, 2*request+which+1
		p.waits++
	}
}

func (e *environment) hear(n notice) {
	if n.what == finished {
		if next := e.requests[n.subject].next; next != 0 {
			e.relieve(next - 1)
		}
		return
	}
	for m := e.nodes[n.subject].waiting; m != 0; m = e.requests[(m-1)/2].nextName[(m-1)%2] {
		e.relieve((m - 1) / 2)
	}
}

func (e *environment) relieve(request int32) {
	if e.requests[request].waits--; e.requests[request].waits == 0 {
		e.post(request)
	}
}

// Arrivals lets requests in by the same rule for a controller other than the paper's.
type Arrivals struct{ environment environment }

// Reset starts on a valid scenario. It calls post, now and later, for each request that may arrive.
func (a *Arrivals) Reset(s *model.Scenario, post func(request int32)) {
	a.environment.post = post
	a.environment.reset(s, s.Span())
}

// Done says that request i, which is r, has been answered and has had its effect.
func (a *Arrivals) Done(i int32, r model.Request) {
	if r.Op.Creates() {
		a.environment.hear(notice{settled, int32(r.Node)})
	}
	a.environment.hear(notice{finished, i})
}
