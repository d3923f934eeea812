package model

import "fmt"

// Plural counts things whose noun takes a plain s: "1 node", "2 nodes".
func Plural[N int | int32 | int64 | uint64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
