// Package testdata carries the errata's saved runs into the command, so that a report can replay
// them outside a clone.
package testdata

import "embed"

// Errata has the files errata/*.json.
//
//go:embed errata/*.json
var Errata embed.FS
