// Package dist is the distributed controller of Korman and Kutten's Appendix B: mobile agents,
// whiteboards, locks and the reject wave.
//
// A node is a state machine. It sees its own whiteboard and the message in hand, and sends only to
// its neighbours; it has no view of the tree, no clock and no randomness.
//
//	agent.go       items 1 to 4 of Section B.1.1
//	lock.go        item 1a: the lock and its queue
//	taxi.go        Section B.2: Up and Down
//	handshake.go   the "safe manner" of insertions and removals
//	wave.go        reject agents, and the wave and echo of Section B.4
//	application.go what a protocol on top of the controller sees of it
//	wire.go        messages and whiteboards as bits, which meter.go measures
//	system.go      the nodes of a scenario on a network
//
// The package imports model and dist/network, and never seq.
package dist
