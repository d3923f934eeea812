// Package controller puts Korman and Kutten's controllers on trial: it generates their workloads,
// and wires the engines to the checkers and the reduction.
//
// It imports model, seq, dist, reduce, invariants and properties/trial.
package controller
