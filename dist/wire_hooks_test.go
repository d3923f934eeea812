package dist

import (
	"example.com/turnstile/dist/network"
	"example.com/turnstile/model"
)

// ThroughWire makes a metered run replace each message, and each whiteboard after each step, by
// what is read back from its bits. It notes the kinds of message, and gives their number.
func (s *System) ThroughWire(seen map[uint8]bool) (kindsBetweenNodes int) {
	readBack := func(write, read func(*wire)) {
		w, sized := wire{}, wire{sizing: true}
		write(&sized)
		if write(&w); w.size() != sized.size() {
			panic("the meter's size is not that of the bits")
		}
		r := wire{words: w.words, reading: true}
		if read(&r); r.at != w.at || r.labels != w.labels {
			panic("the reader stops at another bit than the writer")
		}
	}
	s.metering.before = func(e *network.Envelope[Message]) {
		var m Message
		readBack(func(w *wire) { e.Msg.code(w, &s.common.Parameters) }, func(r *wire) { m.code(r, &s.common.Parameters) })
		e.Msg, seen[uint8(m.kind)] = m, true
	}
	s.metering.after = func(n *node) {
		read := node{common: n.common, id: n.id, parent: n.parent, children: n.children}
		if n.root != nil {
			read.root = new(root)
		}
		readBack(n.code, read.code)
		for id := range n.Accounts() {
			read.accounts[id].Constants = n.Budget(id, model.Iteration{W: read.changeover.w, Nodes: read.changeover.nodes}).Constants
			if read.root != nil {
				read.root.m[id] = n.Budget(id, read.root.iteration).M
			}
		}
		if read.root != nil {
			*n.root, read.root = *read.root, n.root
		}
		*n = read
	}
	return int(arrive)
}

// GammaBits writes numbers and reads them back.
func GammaBits(numbers []int64) (read []int64, size int64) {
	var w wire
	for _, x := range numbers {
		number(&w, &x)
	}
	r := wire{words: w.words, reading: true}
	read = make([]int64, len(numbers))
	for i := range read {
		number(&r, &read[i])
	}
	return read, w.size()
}
