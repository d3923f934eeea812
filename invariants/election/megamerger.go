package election

import (
	"math/bits"

	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
)

// MegaMerger checks one run of Mega-Merger. The zero value is ready for Reset.
type MegaMerger struct {
	Outcome
	reading model.Reading
	plan    plan
	// firstLevel is the level at which a city needs only one district: 1, or 0 as written (G1).
	firstLevel int32

	districts []district
	sizes     []int32 // by city name: the districts that have taken it
	levels    []account
	queries   []int8 // by road: the messages of Outside? queries that found it internal
}

type district struct {
	name  model.Road
	level int32
	// charged has a bit for each level at which the district has had its one message of a line.
	charged [lines]int32
}

// Reset prepares for a run on g, whose roads are as Graph.Roads gives them. It keeps its memory.
func (c *MegaMerger) Reset(g *model.Graph, roads []model.Edge, reading model.Reading, v *invariants.Verdict) {
	c.reset(g, roads, v)
	c.plan.reset(&c.forest)
	c.reading, c.firstLevel = reading, 1
	if reading == model.G1 {
		c.firstLevel = 0
	}
	c.districts, c.levels = model.Reuse(c.districts, g.Nodes), model.Reuse(c.levels, bits.Len(uint(g.Nodes))+2)
	c.sizes, c.queries = model.Reuse(c.sizes, len(roads)), model.Reuse(c.queries, len(roads))
	for i := range c.districts {
		c.districts[i] = district{name: model.NoRoad, level: 1}
	}
}

// Observe takes the next event.
func (c *MegaMerger) Observe(e model.ElectionEvent) {
	switch e.Act {
	case model.Outside: // it is counted with its answer
	case model.Internal:
		c.waste(e.Road, 2)
	case model.QueriesCrossed:
		c.waste(e.Road, 1)
		c.seen.add(e.Act)
	case model.External:
		c.count(externals, e.Level, 2)
	case model.FoundExternal:
		c.spend(externals, e.Node, e.Level)
	case model.Minimum:
		c.charge(minima, e.Node, e.Level)
	case model.NewCity, model.NewCitySearch:
		c.count(broadcasts, e.Level, 1)
	case model.MergeOrder:
		c.charge(forwards, e.Node, e.Level)
	case model.LetUsMerge:
		c.charge(forwards, e.Node, e.Level)
		c.shortest(e)
	case model.Termination:
		c.terminations++
	case model.Joined:
		c.join(e)
	case model.Chose:
		c.choose(e)
	case model.LearnedLeader:
		// The checks on a decision mean nothing if a downtown can act without one.
		if c.learn(e); e.Peer == e.Node && c.districts[e.Node].charged[minima]>>(e.Level&31)&1 == 0 {
			c.verdict.Fail(ShortestRoad, "%s ends the election without finding that no road leads out", c.name(e.Node))
		}
	case model.HigherCityWaits:
		c.verdict.Fail(NoRule11, "%s, at level %d, gets let-us-merge from %s at a higher level", c.name(e.Node), e.Level, c.name(e.Peer))
	case model.OutdatedCityNews:
		c.spend(broadcasts, e.Node, e.Level)
		fallthrough
	default:
		c.seen.add(e.Act)
	}
}

func (c *MegaMerger) join(e model.ElectionEvent) {
	d := &c.districts[e.Node]
	if e.Level <= d.level {
		c.verdict.Fail(LevelsRise, "%s goes from level %d to level %d", c.name(e.Node), d.level, e.Level)
	} else if e.Level != c.plan.cities[e.Road].level {
		c.verdict.Fail(LevelsRise, "%s joins a city of level %d named after %s, where no such friendly merger is due", c.name(e.Node), e.Level, c.road(e.Road))
	}
	d.name, d.level = e.Road, e.Level
	c.sizes[e.Road]++
	c.spend(broadcasts, e.Node, e.Level) // the ends of a friendly merger must do without
}

// choose checks a downtown's decision. Every district that searched has joined by then.
func (c *MegaMerger) choose(e model.ElectionEvent) {
	c.spend(minima, e.Node, e.Level) // downtown reports to nobody
	c.shortest(e)
	d, size := c.districts[e.Node], int64(1)
	if d.name != model.NoRoad {
		size = int64(c.sizes[d.name])
	}
	if size>>(d.level-c.firstLevel) == 0 {
		c.verdict.Fail(CitySize, "the city of %s is at level %d, but its size, %d, is below 2^%d", c.name(e.Node), d.level, size, d.level-c.firstLevel)
	}
}

func (c *MegaMerger) shortest(e model.ElectionEvent) {
	if want := *c.plan.link(e.Node, c.districts[e.Node].name); e.Road != want {
		c.verdict.Fail(ShortestRoad, "%s, at level %d, takes %s for the merge link, but the shortest way out is %s", c.name(e.Node), e.Level, c.road(e.Road), c.road(want))
	}
}

// Finish makes the checks that need a quiet network, given who still waits and how many messages
// the network carried.
func (c *MegaMerger) Finish(waits []model.Wait, messages int64) {
	if !c.quiet(waits, messages) {
		return
	}
	v, f := c.verdict, &c.forest
	top, bound := c.MaxLevel(), bits.Len32(uint32(f.largest))-1+int(c.firstLevel)
	v.Bound(LevelBound, "highest level", int64(top), int64(bound))
	v.Marks.ReachIf(top == bound && top >= 4, topLevel)
	for r := 1; r < len(f.roads) && !v.Marks.Has(tiedWeights); r++ {
		v.Marks.ReachIf(f.roads[r-1].Weight == f.roads[r].Weight, tiedWeights)
	}
	c.audit()
	c.elected()
	v.Bound(TotalCost, "messages in all", messages, c.totalBound())
	// elected has shown that the parents span each component, so no edge can be missing.
	for _, l := range c.learned {
		if l.parent != model.None && !f.inTree[l.road] {
			v.Fail(MinimumTree, "%s is serviced, but is not in the minimum spanning forest", c.road(l.road))
			break
		}
	}
}

// CompareWithGonum checks the elected tree against gonum's, edge for edge.
func (c *MegaMerger) CompareWithGonum() {
	got, want := c.Tree(), gonumForest(c.graph)
	for _, e := range got {
		if !want.HasEdgeBetween(int64(e.A), int64(e.B)) {
			c.verdict.Fail(MinimumTree, "the road from %s to %s is serviced, but is not in gonum's forest", c.name(e.A), c.name(e.B))
		}
	}
	if edges := want.Edges().Len(); len(got) != edges {
		c.verdict.Fail(MinimumTree, "%d roads are serviced, and gonum's forest has %d", len(got), edges)
	}
}

// MaxLevel is the highest level of any district.
func (c *MegaMerger) MaxLevel() (level int) {
	for i := range c.districts {
		level = max(level, int(c.districts[i].level))
	}
	return level
}
