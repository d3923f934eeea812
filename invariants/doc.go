// Package invariants holds the checkers: one per claim of the papers, each with a stable id.
//
// Checkers do not trust engines. They rebuild what they need from events and compare it with
// snapshots, so this package may import model and its subpackages, and never seq or dist.
package invariants
