package cli

import (
	"context"
	"errors"
	"strings"
	"testing"
)

func TestTightenBeginsNoGoalOnceStopped(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	stop()
	var out strings.Builder
	cmd := tightenCommand()
	cmd.SetOut(&out)
	cmd.SetArgs([]string{"level"})
	cmd.SilenceUsage, cmd.SilenceErrors = true, true
	if err := cmd.ExecuteContext(ctx); !errors.Is(err, incomplete) || strings.Contains(out.String(), "level") {
		t.Errorf("got %v, after\n%s", err, &out)
	}
}
