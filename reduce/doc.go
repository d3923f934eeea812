// Package reduce is the reduction of Lemmas B.3 and B.4. It sorts the requests of a distributed
// execution into a serial scenario, runs that on the sequential controller, and compares the two
// operation by operation. As a second opinion it runs the serial scenario on the distributed
// controller too.
//
// It imports model, seq, dist and invariants.
package reduce
