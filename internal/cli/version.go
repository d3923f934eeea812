package cli

import (
	"runtime/debug"

	"github.com/spf13/cobra"
)

// release is the version of a build that carries none. CITATION.cff and the changelog repeat it.
const release = "0.1.0"

// version is the module's version, which for a build in a clone names the commit.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return release
}

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return reportTold(cmd, versionResult{version()}, verdict{})
		},
	}
}

type versionResult struct {
	Version string `json:"version"`
}

func (r versionResult) String() string { return "turnstile " + r.Version + "\n" }
