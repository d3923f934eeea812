//go:build !amd64

package election

// prefetch is only a hint, so a run is the same without it.
func prefetch([]*int32) {}
