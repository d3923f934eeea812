package model

// NodeID numbers a node. Engines index flat arrays by it.
type NodeID int32

const (
	// None stands where there is no node, such as above the root.
	None NodeID = -1
	// Environment is the sender of requests and wake-ups.
	Environment NodeID = -1
)

// Input past these limits is refused.
const (
	MaxNodes    = 20_000_000
	MaxEdges    = 100_000_000
	MaxRequests = 20_000_000
	MaxPermits  = 1 << 62
)
