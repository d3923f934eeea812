package explore

import "slices"

// diamond is what comes of taking two steps of one node in the other order.
type diamond struct {
	known bool
	first *step // nil if the order makes a difference
}

// swap takes steps t and u of one node, where u is listed and follows t. If the other order has the
// same effect, it returns the first step of that order.
func (c *catalogue) swap(t, u *step) *step {
	for len(t.diamonds) <= u.place {
		t.diamonds = append(t.diamonds, diamond{})
	}
	d := &t.diamonds[u.place]
	if !d.known {
		*d = diamond{true, c.otherOrder(t, u)}
	}
	return d.first
}

func (c *catalogue) otherOrder(t, u *step) *step {
	first := c.step(t.before, u.packet)
	if first.after == nil || u.after == nil {
		return nil
	}
	second := c.step(first.after, t.packet)
	if second.after != u.after ||
		!equivalent(slices.Concat(t.sends, u.sends), slices.Concat(first.sends, second.sends), samePacket, sameLane) ||
		!equivalent(slices.Concat(t.entries, u.entries), slices.Concat(first.entries, second.entries), sameEvent, eventsClash) {
		return nil
	}
	// The search may never take this order, but later futures must know of it.
	c.list(second)
	return c.list(first)
}

func samePacket(a, b *packet) bool { return a == b }
func sameLane(a, b *packet) bool   { return a.lane == b.lane }
func sameEvent(a, b entry) bool    { return a.event == b.event }
func eventsClash(a, b entry) bool  { return a.Clashes(b.Footprint) }

// equivalent tells whether a becomes b by swapping neighbours that are not ordered. It uses up b.
func equivalent[T any](a, b []T, same, ordered func(T, T) bool) bool {
	for _, x := range a {
		i := slices.IndexFunc(b, func(y T) bool { return same(x, y) || ordered(x, y) })
		if i < 0 || !same(x, b[i]) {
			return false
		}
		b = slices.Delete(b, i, i+1)
	}
	return len(b) == 0
}
