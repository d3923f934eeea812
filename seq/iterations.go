package seq

import "example.com/turnstile/model"

// admitChange asks the second controller of Section B.4 whether this iteration has room for r.
func (c *Controller) admitChange(r model.Request) bool {
	if !c.params.Counted(r.Op) {
		return true
	}
	changes := &c.accounts[model.Changes]
	if c.reading == model.S7 {
		changes.store(r.At).Static++
		return c.tree.Size() < 2*int(c.iteration.Nodes)
	}
	return c.fetch(changes, r.At)
}

func (c *Controller) spendChange(r model.Request) {
	if c.params.Counted(r.Op) {
		c.accounts[model.Changes].at[r.At].Static--
	}
}

// changeover counts the nodes and the unused permits, cancels all packages, and starts the next
// iteration (Lemma 3.4 and Theorem 3.5).
func (c *Controller) changeover(exhausted model.Account) {
	permits, unused := &c.accounts[model.Permits], int64(0)
	for _, v := range permits.hosts {
		unused += permits.at[v].Permits(permits.Phi)
		permits.at[v].Clear()
	}
	if c.reading != model.S6 {
		unused += c.iteration.M - permits.issued
	}
	n := int32(c.tree.Size())
	c.moves.Changeover += 3 * int64(n-1)
	c.emit(model.Changeover, &c.accounts[exhausted], model.NodeID(n), 0, unused)
	c.start(c.params.Next(c.iteration, exhausted, n, unused))
}
