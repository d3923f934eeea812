package explore

import "math/bits"

// cache is a set of 64-bit hashes of states, by open addressing. The search has one for each
// depth. That makes its graph acyclic whatever the protocol does, and lets memory grow in small steps.
type cache struct {
	slots []uint64 // 0 is free
	count int
}

// add tells whether h is new.
func (c *cache) add(h uint64) bool {
	if 4*c.count >= 3*len(c.slots) {
		c.grow()
	}
	h = max(h, 1)
	slot := c.find(h)
	if *slot == h {
		return false
	}
	*slot = h
	c.count++
	return true
}

func (c *cache) find(h uint64) *uint64 {
	i, _ := bits.Mul64(h, uint64(len(c.slots)))
	for c.slots[i] != 0 && c.slots[i] != h {
		if i++; int(i) == len(c.slots) {
			i = 0
		}
	}
	return &c.slots[i]
}

func (c *cache) grow() {
	old := c.slots
	c.slots = make([]uint64, max(64, 2*len(old)))
	clear(c.slots) // a fresh page that is read before it is written faults twice
	for _, h := range old {
		if h != 0 {
			*c.find(h) = h
		}
	}
}

// reset keeps the memory only if the last search made use of it, since it has to be wiped.
func (c *cache) reset() {
	if len(c.slots) > 256+16*c.count {
		c.slots = nil
	}
	clear(c.slots)
	c.count = 0
}

// missChance bounds the chance that two of its states had one hash, if hashes are uniform.
func (c *cache) missChance() float64 { return float64(c.count) * float64(max(c.count-1, 0)) / 0x1p65 }
