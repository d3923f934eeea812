package model

import (
	"fmt"
	"os"
)

// Spare refuses outputs of which one is the input file, under any name. An empty one names no file.
func Spare(input string, outputs ...string) error {
	in, _ := os.Stat(input) // its reader reports a file that is missing
	for _, path := range outputs {
		if out, err := os.Stat(path); err == nil && os.SameFile(in, out) {
			return fmt.Errorf("%s is the input, and would be overwritten", path)
		}
	}
	return nil
}
