// Package dist is the distributed controller of Korman and Kutten's Appendix B: mobile agents,
// whiteboards, locks and the reject wave.
//
// Each step of a node is a function of its whiteboard and one message, and its only effect on others
// is what it sends to its neighbours.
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
// It may import model, dist/network and dist/explore, and never seq.
package dist
