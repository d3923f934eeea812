package yoyo

import (
	"example.com/turnstile/dist/ports"
	"example.com/turnstile/model"
)

// Warm is for a network.Warmer. It reads the state of nodes and of their ports.
func (e *Election) Warm(nodes []model.NodeID, spans []ports.Span) (sum int32) {
	for i, s := range spans {
		sum += e.boards[nodes[i]].awaited + int32(e.links[s.First].value+e.links[s.Last].value)
	}
	return sum
}
