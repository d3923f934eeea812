package model

import (
	"cmp"
	"math"
	"slices"
)

// Road names an edge by its place in Graph.Roads, so the smaller road is the shorter one and no
// two are equally long.
type Road int32

// NoRoad is the slides' infinite distance.
const NoRoad Road = math.MaxInt32

// Roads lists the edges by weight, and tied weights by endpoints. It is g.Edges itself if that is
// in order already, and otherwise a copy made in *scratch.
func (g *Graph) Roads(scratch *[]Edge) []Edge {
	shorter := func(x, y Edge) int {
		if x.Weight < y.Weight {
			return -1
		} else if x.Weight > y.Weight {
			return 1
		}
		return cmp.Compare(int64(x.A)<<32|int64(x.B), int64(y.A)<<32|int64(y.B))
	}
	if slices.IsSortedFunc(g.Edges, shorter) {
		return g.Edges
	}
	*scratch = append((*scratch)[:0], g.Edges...)
	slices.SortFunc(*scratch, shorter)
	return *scratch
}

// Way is a road as seen from one end.
type Way struct {
	Peer NodeID
	Road Road
}

// ElectionEvent is one thing that Node did.
type ElectionEvent struct {
	Act Act
	// Level is a Mega-Merger level, or a Yo-Yo iteration. Both start at 1.
	Level int32
	Node  NodeID
	Way
}

// ElectionObserver is told every event. It is no function, as a method value costs a second call.
type ElectionObserver interface{ Observe(ElectionEvent) }

// Act is the kind of an ElectionEvent. The first ones are also the kinds of message: Node sent
// that message to Peer along Road.
type Act uint8

// The messages of both elections.
const (
	NoAct Act = iota
	WakeUp
	Termination

	LetUsMerge    // over the merge link
	MergeOrder    // let-us-merge on its way from downtown to the merge link
	NewCity       // the broadcast of a new name and level
	NewCitySearch // the same, with give-me-new-minimum
	Outside
	Internal
	External // its Level is the asker's
	Minimum  // the shortest road out of a subtree

	Hello // Yo-Yo's set-up
	Yo
	VoteYes
	VoteNo
	PruneYes // a vote over a link that is then dropped, as another brought the same value
	PruneNo
	Retire // the vote of a sink with one link
)

// The other acts. Peer and Road are the link concerned, unless stated.
const (
	WokenByMessage Act = iota + Retire + 1
	LearnedLeader      // Peer is the leader, and Road leads to Node's parent

	Joined // Road is the name of Node's new city
	Chose  // Node is downtown, and Road is its city's merge link, or NoRoad
	FriendlyMerger
	AbsorbedInSearch
	AbsorbedAfterSearch
	FoundExternal
	QueriesCrossed
	OutsideWaits     // waiting case 1
	HigherCityWaits  // waiting case 2, rule 11
	UnfriendlyWaits  // waiting case 3, rule 10
	UndecidedWaits   // waiting case 4
	EarlyMinimum     // it overtook let-us-merge
	OutdatedCityNews // a later broadcast overtook it; Level is its own

	BeganAsSource
	EarlyYo      // it belongs to the next iteration
	OvertakingYo // it came before the vote or Hello that was sent ahead of it

	// Acts is how many acts there are.
	Acts
)

var actNames = [Acts]string{
	WakeUp: "wake up", Termination: "termination", LetUsMerge: "let-us-merge",
	MergeOrder: "let-us-merge from downtown", NewCity: "new city", NewCitySearch: "new city, give me the new minimum",
	Outside: "Outside?", Internal: "internal", External: "external", Minimum: "minimum",
	Hello: "hello", Yo: "yo", VoteYes: "YES", VoteNo: "NO", PruneYes: "YES, prune", PruneNo: "NO, prune", Retire: "YES, retire",

	WokenByMessage: "a message wakes a node", LearnedLeader: "a node learns the leader",
	Joined: "a district joins a city", Chose: "a downtown chooses its merge link",
	FriendlyMerger:      "friendly merger (rule 8)",
	AbsorbedInSearch:    "absorption during the search (rule 9)",
	AbsorbedAfterSearch: "absorption after the search (rule 9)",
	FoundExternal:       "the road leads to another city",
	QueriesCrossed:      "crossing Outside? queries answer each other",
	OutsideWaits:        "Outside? from a higher level waits (case 1)",
	HigherCityWaits:     "let-us-merge from a higher level waits (rule 11, case 2)",
	UnfriendlyWaits:     "let-us-merge waits, not friendly (rule 10, case 3)",
	UndecidedWaits:      "let-us-merge waits, perhaps friendly (case 4)",
	EarlyMinimum:        "a minimum that overtook let-us-merge waits",
	OutdatedCityNews:    "an overtaken broadcast is dropped",
	BeganAsSource:       "a source begins an iteration",
	EarlyYo:             "a value for the next iteration is kept",
	OvertakingYo:        "a value that overtook a vote or hello is kept",
}

func (a Act) String() string { return actNames[a] }

// IsMessage tells whether a is the sending of a message.
func (a Act) IsMessage() bool { return a <= Retire }

// Wait says that Node cannot go on until For acts.
type Wait struct {
	Node, For NodeID
	Why       string
}

// The election rules and bounds as they are written. See docs/elections.md.
const (
	// G1 expects 2^i nodes in a city of level i, and at most log n levels.
	G1 Reading = "G1"
	// G2 answers every Outside?, even one that crosses the district's own.
	G2 Reading = "G2"
	// G3 trusts that let-us-merge arrives before the minimum sent after it.
	G3 Reading = "G3"
	// G5 expects the answer "internal" only on roads outside the final tree.
	G5 Reading = "G5"
	// G6 trusts that broadcasts arrive in the order of their levels.
	G6 Reading = "G6"
	// Y1 runs Yo-Yo with no pruning and nobody to stop it.
	Y1 Reading = "Y1"
	// Y2 keeps no value that arrives before its iteration.
	Y2 Reading = "Y2"
	// Y3 expects one source to be left after ceil(log2 s) iterations.
	Y3 Reading = "Y3"
	// Y4 counts a NO that comes over a pruned link.
	Y4 Reading = "Y4"
)
