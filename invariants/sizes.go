package invariants

import (
	"math/bits"

	"example.com/turnstile/model"
)

// The claims about bits. docs/costs.md derives each constant.
var (
	MessageBits = NewClaim("message-bits", "Sections 2.1, B.4", "A message has O(log n) bits for the n of that moment, and O(log M) more if it counts permits.")
	MemoryBits  = NewClaim("memory-bits", "Observation B.1", "A node stores O(log^2 N + log M) bits, and O(log N) more for each child, where N counts the nodes so far.")
)

// Sizes checks the bits of messages and whiteboards as a distributed run goes.
type Sizes struct {
	verdict  *Verdict
	scenario *model.Scenario
	params   model.Parameters
	reading  model.Reading
	tree     model.Tree
	orphans  []int32 // the children that each removed node had
	ever     int64

	message, memory Cost // the largest of each
}

// Reset starts a run of s, which names span nodes.
func (c *Sizes) Reset(s *model.Scenario, span int, reading model.Reading, v *Verdict) {
	*c = Sizes{verdict: v, scenario: s, params: s.Parameters(), reading: reading, tree: c.tree, orphans: model.Reuse(c.orphans, span), ever: int64(len(s.Parents)),
		message: Cost{Claim: MessageBits.ID, What: "bits in a message"}, memory: Cost{Claim: MemoryBits.ID, What: "bits at a node"}}
	c.tree.Reset(s, span)
}

// Observe takes the next event.
func (c *Sizes) Observe(e model.Event) {
	if e.Answer != model.Granted {
		return
	}
	if r := c.scenario.Requests[e.Request]; r.Op.ChangesTree() && !c.tree.Void(r) {
		c.orphans[r.At] = int32(c.tree.Children(r.At))
		if c.tree.Apply(r); r.Op.Creates() {
			c.ever++
		}
	}
}

// numberBits is the length of the code of any number from 0 to x.
func numberBits(x int64) int64 { return int64(2*bits.Len64(uint64(x)+1) - 1) }

func (c *Sizes) permitBits() int64 { return numberBits(max(c.params.M, c.params.W)) }

// Message takes the size of a message to v.
func (c *Sizes) Message(v model.NodeID, size int64) {
	bound := 12 + 3*numberBits(4*int64(c.tree.Size()))
	if c.reading != model.A2 {
		bound += c.permitBits()
	}
	c.note(MessageBits, &c.message, v, size, bound)
}

// Memory takes the size of v's whiteboard. Its queue has its own agent and one from each child,
// and during an insertion one from the child that is passing to the new node.
func (c *Sizes) Memory(v model.NodeID, size int64) {
	waiting, count := 2+int64(c.orphans[v]), numberBits(c.ever+1)
	if c.reading == model.D12 {
		waiting = 2
	} else if c.tree.Exists(v) {
		waiting = 2 + int64(c.tree.Children(v))
	}
	levels := int64(c.params.Accounts()) * model.Lambda(c.ever)
	c.note(MemoryBits, &c.memory, v, size, 12+(12+levels)*count+6*c.permitBits()+waiting*(2+count))
}

func (c *Sizes) note(claim *Claim, largest *Cost, v model.NodeID, size, bound int64) {
	if size > bound {
		c.verdict.Fail(claim, "%s: %d at node %d of %d, over the bound of %d", largest.What, size, c.scenario.ID(v), c.tree.Size(), bound)
	}
	if size > largest.Measured {
		largest.Measured, largest.Bound = size, bound
	}
}

// Finish records the largest message and the largest whiteboard.
func (c *Sizes) Finish() {
	for _, largest := range []Cost{c.message, c.memory} {
		if largest.Measured > 0 {
			c.verdict.Costs = append(c.verdict.Costs, largest)
		}
	}
}
