package ledger

var (
	controllers = list("basic iterated adaptive")
	andTrivial  = list("basic iterated adaptive trivial")
)

// Section 3 of Korman and Kutten's draft of 20 February 2007.
var sequential = []Row{{
	ID: "section-3.1", Source: "Section 3.1", Topic: "protocol GrantOrReject",
	Statement: "A request is served from a static package, or else from the nearest filler or the root, whose package halves on its way down.",
	Status:    Repaired,
	Finding:   "As printed it cannot always be followed. The filler's window lacks a factor psi (S1), PROC's target is off by one level (S2), and psi is no integer and divides by W (S3).",
	Checkers:  list("defined terminates constants"), Protocols: controllers,
	Cases:  []string{"item 1:", "item 2:", "item 3:", "item 4:"},
	Tests:  tests("seq.TestGrantOrReject seq.TestNoWasteGrantsExactlyM model.TestPaperConstants invariants.TestConstantsFire"),
	Errata: list("S1 S2 S3"), Counterexamples: saved("S1 S2"),
}, {
	ID: "claim-3.1", Source: "Claim 3.1", Topic: "the domain invariants",
	Statement: "A level-k package always has a domain of 2^(k-1) psi nodes, domains of one level do not meet, and what exists of a domain is a path that hangs below its host.",
	Status:    Repaired,
	Finding:   "A node inserted just below a host must join its domain, or the path is cut off (S4). The invariants are checked after each request, not while a package is on its way. Most runs use a small psi, since the paper's makes no domain on a shallow tree.",
	Checkers:  list("domain-size domain-disjoint domain-path"), Protocols: controllers,
	Cases:  []string{"Case ", "item 4:", "two packages of one level", "the paper's constants"},
	Tests:  tests("invariants.TestStructureFires invariants.TestIncrementalDomainsAgainstOracle"),
	Errata: list("S4"), Counterexamples: saved("S4"),
}, {
	ID: "lemma-3.2", Source: "Lemma 3.2", Topic: "safety and liveness",
	Statement: "The controller grants at most M requests, and at least M-W if it rejects any.",
	Status:    Holds,
	Finding:   "The proof slips, as a reject can come with fewer than M permits issued (S5), but the true waste is still within W. Runs that override psi or phi are held to the waste that their constants allow.",
	Checkers:  list("safety liveness stuck overflow conservation"), Protocols: andTrivial,
	Cases:  []string{"item 3: the root runs out", "item 1:", "the paper's constants"},
	Tests:  tests("invariants.TestAnswersFire invariants.TestStructureFires invariants.TestThePapersConstantsWasteAtMostW " + worstCases),
	Errata: list("S5"), Counterexamples: saved("S5"),
}, {
	ID: "lemma-3.3", Source: "Lemma 3.3", Topic: "moves of the basic controller",
	Statement: "With at most U nodes ever, packages make O(U (M/W) log^2 U) moves.",
	Status:    Holds,
	Finding:   "Checked as 32 L^2 U ceil(M/W) + 2U, where L = ceil(log2(U+2)) and W = 0 counts as 1, in the runs that use the paper's constants. Every run is held to the sum in the proof, which is much tighter.",
	Checkers:  list("moves moves-basic"), Protocols: list("basic"),
	Cases: []string{"item 4:", "the paper's constants"},
	Tests: tests("invariants.TestCostsFire " + worstCases),
}, {
	ID: "lemma-3.4", Source: "Lemma 3.4", Topic: "moves of the iterated controller",
	Statement: "Running the controller again and again, halving the waste each time, takes O(U log^2 U log(M/(W+1))) moves.",
	Status:    Repaired,
	Finding:   "The permits that the root never issued must be carried over too, or liveness fails (S6). The bound is checked as 100 L^2 U T, where T = 1 + floor(log2(M/(W+1))) and is at least 1.",
	Checkers:  list("moves-iterated changeover liveness"), Protocols: list("iterated"),
	Cases:  []string{"an iteration runs out of permits", "three changeovers", "a changeover carries", "W = 0"},
	Tests:  tests("seq.TestS6DropsTheRootsRemainder invariants.TestCostsFire properties/sweep.TestTrivialControllerFailsThePolylogarithmicBound"),
	Errata: list("S6"), Counterexamples: saved("S6"),
}, {
	ID: "theorem-3.5-sum", Source: "Theorem 3.5", Topic: "first part, cost per change",
	Statement: "With no U given, a controller needs O(log^2 n log(M/(W+1))) moves for each initial node and each topological change, n being the size at the time.",
	Status:    Holds,
	Finding:   "Checked with derived constants that are far from tight. The iterations are those of the distributed form: a second controller counts the changes, so one may end after n/4 of them rather than n/2.",
	Checkers:  list("moves-adaptive changeover"), Protocols: list("adaptive"),
	Cases: []string{"an iteration runs out", "the network ", "25 changes", "a package of the change counter"},
	Tests: tests("invariants.TestCostsFire"),
}, {
	ID: "theorem-3.5-largest", Source: "Theorem 3.5", Topic: "second part, cost by the largest size",
	Statement: "With no U given, a controller needs O(N log^2 N log(M/(W+1))) moves, where by Section 1.3 N is the most nodes that exist at one time.",
	Status:    Refuted,
	Finding:   "Adding a leaf and removing it costs any controller a move, and can go on for M/2 rounds with N = 3. The proof's controller, which restarts only when n doubles, loses liveness there (S7). If N counts the nodes ever, the bound follows from the first part, which is what is checked.",
	Checkers:  list("moves-adaptive liveness"), Protocols: list("adaptive"),
	Cases:  []string{"25 changes"},
	Tests:  tests("seq.TestS7SecondPartOfTheorem35"),
	Errata: list("S7"), Counterexamples: saved("S7"),
}}
