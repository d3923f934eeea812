package election

import (
	"math"
	"math/bits"

	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
)

// line is a line of the slides' accounting that allows each district one message per level.
// Summed over a city, that is the slides' n(A), or n(A) - 1 where one district must do without.
type line uint8

const (
	minima     line = iota // charged to the sender
	forwards               // to the sender
	broadcasts             // to the receiver
	externals              // to the asker
	lines
)

var lineClaims = [lines]struct {
	claim *invariants.Claim
	deed  string
}{
	{MinimumCost, "reports or decides"},
	{ForwardCost, "passes on let-us-merge"},
	{BroadcastCost, "is told of a new city"},
	{ExternalCost, `is answered "external"`},
}

// account counts the messages of one level.
type account [lines]int32

func (c *MegaMerger) charge(l line, v model.NodeID, level int32) {
	c.count(l, level, 1)
	c.spend(l, v, level)
}

func (c *MegaMerger) count(l line, level, messages int32) {
	c.sent += int64(messages)
	c.levels[min(int(level), len(c.levels)-1)][l] += messages
}

// waste counts the slides' useless messages.
func (c *MegaMerger) waste(r model.Road, messages int8) {
	c.sent += int64(messages)
	c.queries[r] += messages
}

func (c *MegaMerger) spend(l line, v model.NodeID, level int32) {
	charged, bit := &c.districts[v].charged[l], int32(1)<<(level&31)
	if *charged&bit != 0 {
		c.overspent(l, v, level)
	}
	*charged |= bit
}

func (c *MegaMerger) overspent(l line, v model.NodeID, level int32) {
	c.verdict.Fail(lineClaims[l].claim, "%s %s twice at level %d", c.name(v), lineClaims[l].deed, level)
}

// audit checks the lines that are sums.
func (c *MegaMerger) audit() {
	v, n := c.verdict, int64(len(c.districts))
	var merging, external int32
	unheard := 0 // answers "external" for which no asker was charged, and their questions
	for i := range c.districts {
		unheard -= 2 * bits.OnesCount32(uint32(c.districts[i].charged[externals]))
	}
	for _, a := range c.levels {
		unheard += int(a[externals])
		merging, external = max(merging, a[minima]+a[forwards]+a[broadcasts]), max(external, a[externals])
	}
	if unheard != 0 {
		v.Fail(AllCounted, `%d answers "external" are charged to no asker`, unheard/2)
	}
	v.Bound(LevelCost, "minima, let-us-merge and broadcasts, busiest level", int64(merging), 3*n)
	v.Bound(ExternalCost, `Outside? answered "external", busiest level`, int64(external), 2*n)

	// A road can be asked about, and join the tree by an absorption before the answer (G5).
	perTreeRoad := int8(2)
	if c.reading == model.G5 {
		perTreeRoad = 0
	}
	var internal int64
	for r, count := range c.queries {
		if internal += int64(count); count > 2 {
			v.Fail(InternalCost, "%d messages find %s internal", count, c.road(model.Road(r)))
		}
	}
	tree := c.forest.tree
	for _, r := range tree {
		v.Marks.ReachIf(c.queries[r] > 0, internalTreeRoad)
	}
	bound := 2*int64(len(c.queries)-len(tree)) + int64(perTreeRoad)*int64(len(tree))
	v.Bound(InternalCost, `Outside? answered "internal"`, internal, bound)
}

// totalBound is 2m + 5n log2 n - n + 1, summed over the components.
func (c *MegaMerger) totalBound() int64 {
	bound := 2 * int64(len(c.forest.roads))
	for _, n := range c.forest.size {
		if n > 1 {
			bound += fiveNLogN(n) - int64(n) + 1
		}
	}
	return bound
}

func fiveNLogN(n int32) int64 { return int64(5 * float64(n) * math.Log2(float64(n))) }

// Took checks the time that the run took from when every node was awake, in units of the longest delay.
func (c *MegaMerger) Took(time float64) {
	c.verdict.Bound(TimeBound, "time with all awake", int64(math.Ceil(time)), fiveNLogN(c.forest.largest))
}
