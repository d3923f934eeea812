// Package network carries the messages of every protocol: under a seeded or recorded schedule,
// one chosen delivery at a time for the explorer, or on real goroutines.
//
// A protocol numbers its directed links from 0 and gives the network a Receiver that hands a
// message to its node. That may touch only the receiving node's state.
//
// It imports only model.
package network
