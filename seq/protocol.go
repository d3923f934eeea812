package seq

import (
	"fmt"
	"math/bits"

	"example.com/turnstile/model"
)

// grantOrReject is Protocol GrantOrReject(u) of Section 3.1.
func (c *Controller) grantOrReject(r model.Request) model.Answer {
	if c.tree.Void(r) {
		return model.Void
	}
	permits := &c.accounts[model.Permits]
	for !c.rejecting { // item 1
		switch {
		case !c.admitChange(r):
			c.changeover(model.Changes)
		case c.fetch(permits, r.At):
			permits.at[r.At].Static-- // item 2
			return model.Granted
		case !c.params.Final(c.iteration):
			c.changeover(model.Permits)
		default: // the end of item 3
			c.rejecting = true
			c.moves.Reject += int64(c.tree.Size() - 1)
		}
	}
	return model.Rejected
}

// perform is the rest of item 2: the event takes place, and a removed node's packages move up.
func (c *Controller) perform(r model.Request) {
	c.spendChange(r)
	c.tree.Apply(r)
	if r.Op != model.Remove {
		return
	}
	parent, handed := c.tree.Parent(r.At), int64(0)
	for id := range c.params.Accounts() {
		a := &c.accounts[id]
		held := &a.at[r.At]
		if held.Static > 0 {
			a.store(parent).Static += held.Static
			c.emit(model.HandedStatic, a, parent, 0, held.Static)
			handed = 1
		}
		for level, count := range held.Mobile {
			if count > 0 {
				a.store(parent).Add(level, count)
				c.emit(model.Handed, a, parent, level, int64(count))
				handed = 1
			}
		}
		held.Clear()
	}
	c.moves.Handover += handed
}

// fetch sees to it that u has a static permit, by items 3 and 4. It is false if the root has run out.
func (c *Controller) fetch(a *account, u model.NodeID) bool {
	if a.at[u].Static > 0 {
		return true
	}
	w, d := u, int64(0)
	for {
		c.path = append(c.path[:d], w)
		if j, ok := c.filler(a, w, d); ok {
			a.at[w].Take(j)
			c.emit(model.Taken, a, w, j, 0)
			c.proc(a, j, d)
			return true
		}
		parent := c.tree.Parent(w)
		if parent == model.None {
			break
		}
		w, d = parent, d+1
	}
	j := a.levelFor(d)
	if a.Phi > (a.M-a.issued)>>j {
		c.emit(model.Overflowed, a, w, j, 0)
		return false
	}
	a.issued += a.Phi << j
	c.emit(model.Issued, a, w, j, a.Phi<<j)
	c.proc(a, j, d)
	return true
}

// levelFor is the smallest j with d <= 2^(j+1) psi.
func (a *account) levelFor(d int64) int {
	return bits.Len64(uint64(max(d-1, 0) / (2 * a.Psi)))
}

// filler tells whether w, at distance d from the request, holds a package of the level j whose
// window 2^j psi < d <= 2^(j+1) psi contains d. Level 0's window starts at 0.
func (c *Controller) filler(a *account, w model.NodeID, d int64) (j int, ok bool) {
	held := &a.at[w]
	if len(held.Mobile) == 0 {
		return 0, false
	}
	j = a.levelFor(d)
	for c.reading == model.S1 && !held.Has(j) && 2<<j < d {
		j++
	}
	return j, held.Has(j)
}

// proc is PROC of item 4, for a package of level k at distance d above the request.
func (c *Controller) proc(a *account, k int, d int64) {
	to := int64(0)
	if k > 0 {
		to = 3 * a.Psi << k / 4 // d(u, u_(k-1))
		if c.reading == model.S2 {
			to *= 2
		}
	}
	if to > d {
		panic(fmt.Sprintf("PROC must move a level-%d package down from distance %d to distance %d, which is above it", k, d, to))
	}
	c.moves.Permit += d - to
	if k == 0 {
		a.store(c.path[0]).Static += a.Phi
		return
	}
	a.store(c.path[to]).Add(k-1, 1)
	c.emit(model.Left, a, c.path[to], k-1, 0)
	c.proc(a, k-1, to)
}
