package election

import "example.com/turnstile/model"

// Warm reads what is known of nodes that are about to act, so that it is in the cache.
func (c *MegaMerger) Warm(nodes []model.NodeID) (sum int32) {
	for _, v := range nodes {
		sum += c.districts[v].level + c.districts[v].charged[lines-1]
	}
	return sum
}
