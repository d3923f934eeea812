//go:build unix

package cli

import (
	"os"
	"syscall"
	"testing"

	"github.com/spf13/cobra"
)

// If a repeated signal were not caught, it would kill the test.
func TestARepeatedSignalCountsOnce(t *testing.T) {
	cmd := new(cobra.Command)
	cmd.SetContext(t.Context())
	ctx, stop := interruptible(cmd)
	for range 100 {
		if err := syscall.Kill(os.Getpid(), syscall.SIGTERM); err != nil {
			t.Fatal(err)
		}
		<-ctx.Done()
		stop()
	}
}
