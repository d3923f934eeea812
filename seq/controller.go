package seq

import "example.com/turnstile/model"

// Controller answers the requests of one scenario, one at a time. The zero value is ready for Reset.
type Controller struct {
	scenario *model.Scenario
	params   model.Parameters
	reading  model.Reading
	observe  func(model.Event)

	tree      model.Tree
	iteration model.Iteration
	accounts  [2]account
	rejecting bool // every node holds a reject package
	moves     model.Moves
	request   int32          // the one being served
	path      []model.NodeID // its node's ancestors, by distance
}

// account is one instance of the data structure of Section 3.1.
type account struct {
	id model.Account
	model.Budget
	issued int64
	at     []model.Packages // by host
	hosts  []model.NodeID   // includes every node that holds a package
}

// New returns a controller for a valid scenario.
func New(s *model.Scenario) *Controller {
	c := new(Controller)
	c.Reset(s, "", func(model.Event) {})
	return c
}

// Reset starts c afresh on a valid scenario. It tells observe each operation.
func (c *Controller) Reset(s *model.Scenario, reading model.Reading, observe func(model.Event)) {
	c.scenario, c.params, c.reading, c.observe = s, s.Parameters(), reading, observe
	c.rejecting, c.moves = false, model.Moves{}
	span := s.Span()
	c.tree.Reset(s, span)
	c.start(c.params.First(len(s.Parents)))
	for id := range c.params.Accounts() {
		c.accounts[id].at = model.Resize(c.accounts[id].at, span)
	}
}

// start cancels all packages and begins an iteration.
func (c *Controller) start(it model.Iteration) {
	c.iteration = it
	for id := range c.params.Accounts() {
		a := &c.accounts[id]
		for _, v := range a.hosts {
			a.at[v].Clear()
		}
		a.id, a.Budget, a.issued, a.hosts = id, c.params.Budget(id, it), 0, a.hosts[:0]
	}
}

// store returns the packages of v, for adding to.
func (a *account) store(v model.NodeID) *model.Packages {
	a.hosts = append(a.hosts, v)
	return &a.at[v]
}

func (c *Controller) emit(kind model.EventKind, a *account, v model.NodeID, level int, count int64) {
	c.observe(model.Event{What: model.What{Kind: kind, Account: a.id, Level: uint8(level)}, Request: c.request, Node: v, Count: count})
}

// Serve answers the request of the scenario that has this index.
func (c *Controller) Serve(index int) model.Answer {
	c.request = int32(index)
	r := c.scenario.Requests[index]
	answer := c.grantOrReject(r)
	c.observe(model.Event{What: model.What{Kind: model.Answered, Answer: answer}, Request: c.request, Node: r.At})
	if answer == model.Granted {
		c.perform(r)
	}
	return answer
}

// Moves is the cost so far.
func (c *Controller) Moves() model.Moves { return c.moves }

// Edges lists the non-tree edges.
func (c *Controller) Edges() [][2]model.NodeID { return c.tree.Edges() }

// Snapshot copies the data structure into s.
func (c *Controller) Snapshot(s *model.Snapshot) {
	a := &c.accounts[model.Permits]
	s.Reset(len(a.at), c.params.M-c.iteration.M+a.issued)
	for v := range model.NodeID(len(a.at)) {
		place := c.tree.Place(v)
		place.Rejecting = c.rejecting && c.tree.Exists(v)
		s.Append(place, &a.at[v])
	}
}
