package election

// prefetch asks the processor to fetch the cache lines at these addresses, and does not wait.
//
//go:noescape
func prefetch(addresses []*int32)
