// Package properties runs protocols against their checkers: one run, or a campaign of millions.
// Its tests are the ones that users run to fuzz the papers' claims:
//
//	go test ./properties -timeout 0 -turnstile.time 10m -turnstile.seed 7
//
// It may import every other package of the module but properties/check and internal.
package properties
