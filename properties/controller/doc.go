// Package controller puts Korman and Kutten's controllers on trial: it generates their workloads,
// and wires the engines to the checkers and the reduction.
//
// It may import the engines, the checkers, the reduction and properties/trial, but not package
// properties, which registers it.
package controller
