package cli

import (
	"context"
	"fmt"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// withMemoryLimit returns a context that ends when the program holds more than so many MiB.
func withMemoryLimit(ctx context.Context, mib int64) (context.Context, context.CancelFunc) {
	ctx, stop := context.WithCancelCause(ctx)
	before := debug.SetMemoryLimit(mib << 20 / 8 * 7) // so that garbage goes first
	go func() {
		defer debug.SetMemoryLimit(before)
		held := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
		for tick := time.Tick(5 * time.Millisecond); ctx.Err() == nil; <-tick {
			if metrics.Read(held); held[0].Value.Uint64()-held[1].Value.Uint64() > uint64(mib)<<20 {
				stop(fmt.Errorf("--memory %d MiB is full", mib))
			}
		}
	}()
	return ctx, func() { stop(nil) }
}
