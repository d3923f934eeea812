// Package hunt is what the mutant harness and its probe say to each other, as JSON. It imports nothing.
package hunt

// Order asks the probe for the campaigns of go test ./properties on some protocols.
type Order struct {
	Protocols     []string
	Naive, Shrink bool
}

// Means is how a mutant was noticed.
type Means string

// A claim and a mark belong to a property. The others fail go test too, but tell no story.
const (
	Survived Means = ""
	Claim    Means = "claim"
	Mark     Means = "mark"
	Hang     Means = "hang"
	Crash    Means = "crash"
	Test     Means = "test"
)

// Result is what became of one mutant.
type Result struct {
	Means Means
	// By names the claim, the mark or the test.
	By       string
	Protocol string
	// Executions and Seconds, of CPU time, are those up to the first failure, over all the protocols.
	Executions int64
	Seconds    float64
	// Nodes and Requests are the size after shrinking. Nodes is 0 if nothing was shrunk.
	Nodes, Requests int
}
