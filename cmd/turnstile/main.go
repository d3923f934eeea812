// Command turnstile runs, fuzzes and explains the (M,W)-controller and Mega-Merger. See docs/commands.md.
package main

import (
	"os"

	"example.com/turnstile/internal/cli"
)

func main() { os.Exit(cli.Main()) }
