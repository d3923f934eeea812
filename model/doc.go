// Package model is the vocabulary that the engines and the checkers share: trees, graphs,
// requests, constants, events, runs and their files. It holds no protocol logic and imports
// nothing else from this module.
package model
