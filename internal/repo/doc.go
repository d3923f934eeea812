// Package repo has only tests, of the repository as a whole: who may import whom, that the docs'
// links lead somewhere, and that the module installs.
package repo
