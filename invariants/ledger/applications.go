package ledger

const (
	appsFire     = "properties/apps.TestCheckersFire"
	appCostsFire = "properties/apps.TestCostsAndReductionFire"
	deletions    = "properties/apps.TestClaimsC1AndC2"
	shrinking    = "properties/apps.TestLabelsShrinkWithTheNetwork"
)

var (
	longStories   = []string{"an iteration runs out of topological", "the network ", "25 changes"}
	estimateCases = append([]string{"an estimate "}, longStories...)
	removalCases  = []string{"a leaf is removed under", "a node with one child", "a node with several children"}
	rebuildCases  = append([]string{"a query is answered from old", "the tree changes while"}, longStories...)
)

// The abstract, Corollary B.8 and Appendix C of the same draft. It gives no protocols for these, so those that are checked are ours.
var applications = []Row{{
	ID: "token-collection", Source: "Abstract", Topic: "token collection",
	Statement: "With a controller, the root can keep an approximate count of the events all over the network.",
	Status:    Holds,
	Finding:   "The paper gives no protocol and no factor. Ours is within a chosen factor beta, from 1.01 to 10 in the campaigns, or one short, at every instant.",
	Checkers:  list("token-count same-outputs"), Protocols: list("tokens"),
	Cases: estimateCases, Tests: tests(appsFire + " properties/apps.TestTokensCostLittle"),
}, {
	ID: "size-estimation", Source: "Abstract", Topic: "size estimation",
	Statement: "The root can know the number of nodes to within a constant factor at all times.",
	Status:    Holds,
	Finding:   "The protocol is ours. It is within a chosen factor beta at every instant, or off by one node where the network is too small for that factor to allow any change.",
	Checkers:  list("size-estimate same-outputs"), Protocols: list("estimate"),
	Cases: estimateCases, Tests: tests(appsFire),
}, {
	ID: "corollary-b.8", Source: "Corollary B.8", Topic: "messages of the estimator",
	Statement: "The estimator, on the paper's controller, sends O(log^2 n) messages for each initial node and each topological change.",
	Status:    Refuted,
	Finding:   "For the paper's construction only: the estimator is the controller of Theorem B.7, and inherits D11, whose family is not run on it separately. That theorem's bound is checked, with K added, a constant that depends on beta, and the term in log(M/(W+1)) for the scenario's own M and W.",
	Checkers:  list("messages-adaptive moves-adaptive"), Protocols: list("estimate"),
	Cases: longStories, Tests: tests(quadraticTest + " properties/sweep.TestGrowth"),
	Errata: list("D11"), Counterexamples: saved("D11"),
}, {
	ID: "name-assignment", Source: "Abstract", Topic: "name assignment",
	Statement: "The nodes of a changing network can keep distinct names of log n + O(1) bits.",
	Status:    Holds,
	Finding:   "The protocol is ours. Names are distinct and at most 4n at every instant, also while they are being changed.",
	Checkers:  list("names-unique names-short same-outputs"), Protocols: list("names"),
	Cases: append([]string{"a new node's name", "a removed node hands serial", "a name is"}, longStories...), Tests: tests(appsFire),
}, {
	ID: "name-assignment-messages", Source: "Abstract", Topic: "messages of name assignment",
	Statement: "On the paper's controller, keeping such short names costs O(log^2 n) messages per topological change, amortized.",
	Status:    Refuted,
	Finding:   "Only for naming built on the paper's controller, which can send a quadratic number of messages (D11). The controller's bound is checked with K added, and the naming's own messages apart from it. Those have a term for the packages that removed nodes hand over, which is not shown to be O(log^2 n) per change.",
	Checkers:  list("names-cost messages-adaptive"), Protocols: list("names"),
	Cases: longStories, Tests: tests(quadraticTest + " " + appCostsFire),
	Errata: list("D11"), Counterexamples: saved("D11"),
}, {
	ID: "claim-c.1-routing", Source: "Claim C.1", Topic: "routing on trees",
	Statement: "Every exact routing scheme on a tree stays correct when leaves or internal nodes are deleted.",
	Status:    Refuted,
	Finding:   "Interval routing does not: the port to a deleted node cannot stand for several adopted children (A1). It does survive the deletion of leaves. What is checked hands a deleted node's table to its parent. No other scheme was tried.",
	Checkers:  list("routing-query"), Protocols: list("routing"),
	Cases: removalCases, Tests: tests(deletions + " " + appsFire),
	Errata: list("A1"), Counterexamples: saved("A1"),
}, {
	ID: "claim-c.1-ancestry", Source: "Claim C.1", Topic: "ancestry labels",
	Statement: "Every ancestry labelling of a tree stays correct when leaves or internal nodes are deleted.",
	Status:    Holds,
	Finding:   "One static scheme was tried, which labels a node with the interval of its subtree. No dynamic scheme was.",
	Checkers:  list("ancestry-query"), Protocols: list("ancestry"),
	Cases: removalCases, Tests: tests(deletions + " " + appsFire),
}, {
	ID: "claim-c.2-distance-nca", Source: "Claim C.2", Topic: "distance and nearest common ancestors",
	Statement: "Deleting a node of degree one spoils no distance labelling of a graph, and no labelling of a tree for nearest common ancestors.",
	Status:    Holds,
	Finding:   "One static scheme of each kind was tried: a table of all distances, and heavy paths. No dynamic scheme was. Both fail if internal nodes are deleted, which the claim does not allow.",
	Checkers:  list("distance-query nca-query"), Protocols: list("distance nca"),
	Cases: []string{"a leaf is removed under", "a shortest path takes"}, Tests: tests(deletions + " " + appsFire),
}, {
	ID: "claim-c.2-others", Source: "Claim C.2", Topic: "routing on graphs, flow and connectivity",
	Statement: "Deleting a node of degree one spoils no exact routing scheme on a general graph, and no labels for flow or for k-vertex connectivity.",
	Status:    Unchecked,
	Finding:   "No scheme of these three kinds is implemented. Routing is tried only on trees.",
}, {
	ID: "lemma-c.3", Source: "Lemma C.3", Topic: "labels that shrink with the network",
	Statement: "Each scheme of Claims C.1 and C.2 extends to its deletions with labels of O(f(n)) bits for the current n. Amortized, each change adds a constant times the cost per node of labelling afresh.",
	Status:    Repaired,
	Finding:   "The paper defers the proof; our extension labels afresh at each changeover. Routing also needs the handover of A1, which adds K messages to the lemma's cost. Four static schemes were tried: intervals for ancestry and for routing, heavy paths, and a table of distances. No dynamic or name-independent one was, so a new node has no label until the next rebuild. Labels are measured, and routing tables are not. The cost that is checked is the extension's own: the controller's messages, which the lemma does not mention, come on top.",
	Checkers:  list("labels-present label-size labels-cost same-outputs"), Protocols: list("ancestry routing nca distance"),
	Cases: rebuildCases, Tests: tests(shrinking + " " + appsFire + " " + appCostsFire),
	Errata: list("A1"), Counterexamples: saved("A1"),
}, {
	ID: "corollary-c.4-bound", Source: "Corollary C.4", Topic: "the bound, on interval schemes",
	Statement: "On the paper's controller, routing and ancestry on trees extend to all deletions, with labels of the same order and O(log^2 n) messages for each initial node and each change.",
	Status:    Refuted,
	Finding:   "Only for an extension built on the paper's controller, which can send a quadratic number of messages (D11). With interval schemes in place of the cited ones, and the handover of A1, labels keep their order (routing tables are not measured) and messages are within the bound with K added.",
	Checkers:  list("label-size labels-cost messages-adaptive"), Protocols: list("ancestry routing"),
	Cases: rebuildCases, Tests: tests(shrinking + " " + quadraticTest),
	Errata: list("A1 D11"), Counterexamples: saved("D11"),
}, {
	ID: "corollary-c.4-cited", Source: "Corollary C.4", Topic: "the three cited schemes",
	Statement: "The extension to all deletions applies to the tree schemes of Afek, Gafni and Ricklin, of Korman and Peleg, and of Fraigniaud and Gavoille.",
	Status:    Unchecked,
	Finding:   "None of the three is implemented.",
}}
