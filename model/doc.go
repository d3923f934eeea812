// Package model is the vocabulary that the engines and the checkers share: trees, graphs,
// requests, constants, events, runs and their files. Of the protocols it has only the formulas
// for their constants and budgets. It imports nothing else from this module.
package model
