package cli

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"
)

// grace is how long further signals count as the first. timeout(1) signals a command and then its
// process group, so one request to stop may arrive twice.
const grace = time.Second

// interruptible returns a context that Ctrl-C ends, so that a long command can report what it did.
// Once the grace is over, another Ctrl-C kills the program.
func interruptible(cmd *cobra.Command) (context.Context, context.CancelFunc) {
	ctx, release := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
	disarm := context.AfterFunc(ctx, func() {
		time.Sleep(grace)
		release()
		fmt.Fprintln(os.Stderr, "turnstile: finishing the step in hand; Ctrl-C again quits with no report")
	})
	return ctx, func() {
		if disarm() {
			release()
		}
	}
}
