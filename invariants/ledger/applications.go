package ledger

const notBuilt = "No protocol implements it."

// The abstract, Corollary B.8 and Appendix C of the same draft.
var applications = []Row{{
	ID: "token-collection", Source: "Abstract", Topic: "token collection",
	Statement: "With a controller, the root can keep an approximate count of the events all over the network.",
	Status:    Unchecked, Finding: notBuilt,
}, {
	ID: "size-estimation", Source: "Abstract", Topic: "size estimation",
	Statement: "The root can know the number of nodes to within a constant factor at all times.",
	Status:    Unchecked, Finding: notBuilt,
}, {
	ID: "corollary-b.8", Source: "Corollary B.8", Topic: "messages of the estimator",
	Statement: "The estimator sends O(log^2 n) messages for each initial node and each topological change.",
	Status:    Unchecked, Finding: notBuilt,
}, {
	ID: "name-assignment", Source: "Abstract", Topic: "name assignment",
	Statement: "The nodes can keep distinct names of log n + O(1) bits, for O(log^2 n) amortized messages per change.",
	Status:    Unchecked, Finding: notBuilt,
}, {
	ID: "claim-c.1", Source: "Claim C.1", Topic: "labels that survive any deletion",
	Statement: "On a tree, exact routing schemes and ancestry labels stay correct when leaves or internal nodes are deleted.",
	Status:    Unchecked, Finding: notBuilt,
}, {
	ID: "claim-c.2", Source: "Claim C.2", Topic: "labels that survive the deletion of a leaf",
	Statement: "Deleting a node of degree one spoils no exact routing scheme on a graph, no labels for distance, flow or vertex connectivity, and no labels for nearest common ancestors.",
	Status:    Unchecked, Finding: notBuilt,
}, {
	ID: "lemma-c.3", Source: "Lemma C.3", Topic: "labels that shrink with the network",
	Statement: "Each of those schemes can be extended to its deletions with labels of O(f(n)) bits for the current n. Each change pays, amortized, a constant times the cost per node of labelling afresh.",
	Status:    Unchecked, Finding: notBuilt,
}, {
	ID: "corollary-c.4", Source: "Corollary C.4", Topic: "three published schemes",
	Statement: "Three cited routing and ancestry schemes for trees extend to all deletions, with labels of the same order and O(log^2 n) messages for each initial node and each change.",
	Status:    Unchecked, Finding: notBuilt,
}}
