package ledger

const (
	slides        = "Slides"
	mergerFires   = "invariants/election.TestEachMegaMergerCheckFires"
	yoYoFires     = "invariants/election.TestEachYoYoCheckFires"
	bothLinkKinds = "properties/election.TestElectionsHoldOnBothKindsOfLink"
)

var (
	mergers = list("mega-merger system")
	yoYos   = list("yo-yo yo-yo-unpruned system-yo-yo")

	mergerCases = []string{"mega-merger: friendly", "mega-merger: absorption"}
	levelCases  = []string{"mega-merger: the level bound"}
	yoYoCases   = []string{"yo-yo: the iteration bound"}
)

// Flocchini's slides "Election in Arbitrary Networks".
var megaMerger = []Row{{
	ID: "slides-tree", Source: slides, Topic: "the minimum spanning tree",
	Statement: "Each city merges along its shortest road out, so the roads that get serviced form the minimum spanning tree, whose root is the leader.",
	Status:    Holds,
	Finding:   "Each component is compared with Kruskal's tree edge for edge, ties being broken by the ids of the ends. The checker minimum-tree is for a user's own election, which may break ties otherwise.",
	Checkers:  list("mm-shortest-road mm-minimum-tree minimum-tree election-leader"), Protocols: mergers,
	Cases: append([]string{"election:", "mega-merger: tied"}, mergerCases...),
	Tests: tests(mergerFires + " invariants/election.TestTheFastForestIsGonums properties/election.TestEachChoiceIsTheShortestRoadOutAtThatMoment"),
}, {
	ID: "slides-deadlock", Source: slides, Topic: "progress and freedom from deadlock",
	Statement: "Levels rise, every suspended city is released in the end, and the protocol does not deadlock.",
	Status:    Holds,
	Finding:   "On FIFO links, which the slides do not mention. On links that reorder it needs two more rules, without which it deadlocks (G3) or a level falls (G6). A quarter of the runs reorder.",
	Checkers:  list("election-deadlock mm-levels-rise terminates"), Protocols: mergers,
	Cases:  []string{"mega-merger: Outside? from", "mega-merger: let-us-merge waits", "mega-merger: a minimum that", "mega-merger: an overtaken"},
	Tests:  tests(bothLinkKinds + " properties/election.TestTheSlidesAsWrittenNeedOnlyFIFO invariants/election.TestADeadlockSaysWhoWaitsForWhom " + explored),
	Errata: list("G3 G6"), Counterexamples: saved("G3 G6"),
}, {
	ID: "slides-rule-11", Source: slides, Topic: "rule 11",
	Statement: "A request to merge that comes from a higher level waits until the receiver has caught up.",
	Status:    Holds,
	Finding:   "Vacuously: no run has needed the rule, and the checker fails if one does (G4).",
	Checkers:  list("mm-rule-11"), Protocols: mergers,
	Cases: []string{"mega-merger: Outside? from"},
	Tests: tests(mergerFires), Errata: list("G4"),
}, {
	ID: "slides-city-cost", Source: slides, Topic: "messages per city",
	Statement: "At one level, a city of n(A) districts spends 3n(A) - 2 messages on a friendly merger, and 3n(A) - 1 on being absorbed.",
	Status:    Holds,
	Finding:   "As upper bounds. Each of the three terms is checked apart, by allowing each district one message of its kind per level.",
	Checkers:  list("mm-minimum-cost mm-forward-cost mm-broadcast-cost"), Protocols: mergers,
	Cases: mergerCases, Tests: tests(mergerFires),
}, {
	ID: "slides-level-cost", Source: slides, Topic: "messages per level",
	Statement: "A level costs at most 5n messages: 3n to merge, and 2n for queries that are answered \"external\".",
	Status:    Holds,
	Finding:   "The 3n and the 2n are checked apart, at every level.",
	Checkers:  list("mm-level-cost mm-external-cost"), Protocols: mergers,
	Cases: append(levelCases, mergerCases...), Tests: tests(mergerFires),
}, {
	ID: "slides-useless", Source: slides, Topic: "useless messages",
	Statement: "Over the whole run, one query and one answer \"internal\" cross each road that is not in the final tree.",
	Status:    Repaired,
	Finding:   "Queries that cross must answer each other, or a road takes four messages (G2). A road of the tree can be answered \"internal\" too (G5), so the bound is 2m rather than 2(m - n + 1).",
	Checkers:  list("mm-internal-cost"), Protocols: mergers,
	Cases:  []string{"mega-merger: crossing", "mega-merger: \"internal\""},
	Tests:  tests(mergerFires),
	Errata: list("G2 G5"), Counterexamples: saved("G2 G5"),
}, {
	ID: "slides-termination", Source: slides, Topic: "termination",
	Statement: "The last city's downtown finds no road out, and tells everyone with n - 1 messages.",
	Status:    Holds,
	Finding:   "Checked for each component.",
	Checkers:  list("election-termination-cost election-leader"), Protocols: mergers,
	Cases: []string{"election:"}, Tests: tests(mergerFires),
}, {
	ID: "slides-levels", Source: slides, Topic: "the number of levels",
	Statement: "A city of level i has at least 2^i districts, so no level is above log2 n.",
	Status:    Repaired,
	Finding:   "Levels start at 1, so the figures are 2^(i-1) and log2 n + 1 (G1). Runs meet both.",
	Checkers:  list("mm-city-size mm-level-bound"), Protocols: mergers,
	Cases: levelCases, Tests: tests(mergerFires),
	Errata: list("G1"), Counterexamples: saved("G1"),
}, {
	ID: "slides-total", Source: slides, Topic: "messages in all",
	Statement: "An election takes at most 2m + 5n log2 n - n + 1 messages.",
	Status:    Holds,
	Finding:   "With the rule of G2. Two terms of the slides' sum are too small (G1, G5), but the first and last levels are cheap enough to make up for them.",
	Checkers:  list("mm-total-cost election-accounts"), Protocols: mergers,
	Cases: append(levelCases, "mega-merger: crossing", "mega-merger: \"internal\""), Tests: tests(mergerFires + " " + bothLinkKinds + " " + worstCases),
	Errata: list("G1 G2 G5"),
}, {
	ID: "ghs-time", Source: "Gallager, Humblet and Spira", Topic: "time",
	Statement: "If all nodes start awake and no message takes more than one unit, the election takes at most 5n log2 n units.",
	Status:    Holds,
	Finding:   "The slides give no bound on time. This one is checked only in the runs where all nodes wake and the scheduler keeps a clock.",
	Checkers:  list("mm-time"), Protocols: mergers,
	Cases: levelCases, Tests: tests(mergerFires),
}}

// The slides only name Yo-Yo. It is in Section 3.8.3 of Santoro's book, which we have not consulted.
var yoYo = []Row{{
	ID: "yo-yo-elects", Source: "Yo-Yo", Topic: "the smallest id wins",
	Statement: "Turning the links that carry NO keeps the graph acyclic and makes no new source, until only the smallest id is left and knows it.",
	Status:    Repaired,
	Finding:   "The slides only name Yo-Yo, so these rows concern our summary of it, and not the text of Santoro's book, which we have not consulted. It ends only with pruning (Y1). A value that comes early must be kept (Y2), and a NO on a link that is being pruned must be ignored (Y4).",
	Checkers:  list("yo-smallest-wins yo-acyclic yo-no-new-source yo-no-passed-on election-leader election-deadlock terminates"), Protocols: yoYos,
	Cases:  []string{"election:", "yo-yo: NO", "yo-yo: YES", "yo-yo: a value"},
	Tests:  tests(yoYoFires + " " + bothLinkKinds + " " + explored),
	Errata: list("Y1 Y2 Y4"), Counterexamples: saved("Y1 Y2 Y4"),
}, {
	ID: "yo-yo-iterations", Source: "Yo-Yo", Topic: "iterations",
	Statement: "Each iteration halves the sources, so s of them become one within ceil(log2 s) iterations.",
	Status:    Refuted,
	Finding:   "This is the bound of our summary, and may not be the book's. Eight sources can take four (Y3). What is checked is the greatest k whose Fibonacci number F(k+2) is at most s, about 1.44 log2 s, and runs meet that.",
	Checkers:  list("yo-iterations"), Protocols: yoYos,
	Cases: yoYoCases, Tests: tests(yoYoFires + " invariants/election.TestAllowanceFollowsFibonacci"),
	Errata: list("Y3"), Counterexamples: saved("Y3"),
}, {
	ID: "yo-yo-messages", Source: "Yo-Yo", Topic: "messages",
	Statement: "Set-up takes 2m messages and an iteration at most 2m, which makes O(m log n) in all.",
	Status:    Holds,
	Finding:   "The total is checked as 2m(k + 2) + n - 1, with the k of Y3. No bound that gives credit for pruning is checked.",
	Checkers:  list("yo-iteration-cost yo-total-cost election-termination-cost election-accounts"), Protocols: yoYos,
	Cases: yoYoCases, Tests: tests(yoYoFires),
	Errata: list("Y3"),
}}
