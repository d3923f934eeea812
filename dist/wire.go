package dist

import (
	"math/bits"

	"example.com/turnstile/model"
)

// wire is a string of bits. One description of a value both writes it and reads it back, so the
// two cannot drift apart.
type wire struct {
	words   []uint64
	at      int // the bits so far
	reading bool
	sizing  bool // only the length is wanted, so nothing is kept
	// labels counts the bits of node addresses and request indices. The paper's model leaves ports
	// out of its sizes, and the index is only the harness's name for an agent.
	labels int
}

// size is the bits that count.
func (w *wire) size() int64 { return int64(w.at - w.labels) }

// field passes a number of up to 64 bits, lowest bit first.
func (w *wire) field(x uint64, width int) uint64 {
	i, shift := w.at/64, w.at%64
	for w.at += width; len(w.words) < i+3; {
		w.words = append(w.words, 0)
	}
	if w.reading {
		return (w.words[i]>>shift | w.words[i+1]<<(64-shift)) & (1<<width - 1)
	}
	w.words[i] |= x << shift
	w.words[i+1] |= x >> (64 - shift)
	return x
}

// gamma passes x >= 1 in Elias's gamma code, which takes 2 floor(log2 x) + 1 bits and needs no
// knowledge of n.
func (w *wire) gamma(x uint64) uint64 {
	log := bits.Len64(x|1) - 1
	if w.reading {
		log = bits.TrailingZeros64(w.field(0, 64))
		w.at -= 64
	}
	w.field(1<<log, log+1)
	return 1<<log | w.field(x&(1<<log-1), log)
}

func fixed[T ~uint8](w *wire, x *T, width int) {
	if w.sizing {
		w.at += width
	} else {
		*x = T(w.field(uint64(*x), width))
	}
}

func flag(w *wire, x bool) bool {
	bit := uint8(0)
	if x {
		bit = 1
	}
	fixed(w, &bit, 1)
	return bit == 1
}

func number[T ~int32 | ~int64](w *wire, x *T) {
	if w.sizing {
		w.at += 2*bits.Len64(uint64(*x)+1) - 1
	} else {
		*x = T(w.gamma(uint64(*x)+1) - 1)
	}
}

// label passes an address or a request index, which may be -1.
func label[T ~int32](w *wire, x *T) {
	if before := w.at; !w.sizing {
		*x = T(w.gamma(uint64(*x+2))) - 2
		w.labels += w.at - before
	}
}

const (
	kindBits    = 5
	accountBits = 2
	levelBits   = 5
)

// code passes the fields that the receiver of m reads, and does not know already from p.
func (m *Message) code(w *wire, p *model.Parameters) {
	if fixed(w, &m.kind, kindBits); m.kind <= depart {
		m.codeAgent(w)
		return
	}
	switch m.kind {
	case echo:
		number(w, &m.nodes)
		number(w, &m.count)
	case create:
		label(w, &m.child)
		fallthrough
	case reopen:
		if p.Kind == model.Adaptive {
			number(w, &m.nodes)
		}
		if p.Kind == model.Adaptive || p.Kind == model.Iterated {
			number(w, &m.count)
		} else {
			m.count = p.W
		}
	case newParent, adopt:
		label(w, &m.node)
	case handOver:
		fixed(w, &m.bag, levelBits)
		fallthrough
	case handOverStatic:
		fixed(w, &m.account, accountBits)
		number(w, &m.count)
	case note:
		fixed(w, &m.bag, kindBits)
		number(w, &m.distance)
		number(w, &m.top)
		number(w, &m.nodes)
		label(w, &m.node)
	}
}

func (m *Message) codeAgent(w *wire) {
	label(w, &m.request)
	if number(w, &m.distance); m.kind == unlock {
		return
	}
	number(w, &m.top)
	switch fixed(w, &m.account, accountBits); m.kind {
	case climb:
		label(w, &m.node)
	case carry:
		fixed(w, &m.bag, levelBits)
		number(w, &m.count)
	}
}

// code passes the whiteboard. The node's ports are its wiring, and phi and psi follow from the rest.
func (n *node) code(w *wire) {
	n.exists = flag(w, n.exists)
	fixed(w, &n.gate, 2)
	fixed(w, &n.uplink, 1)
	fixed(w, &n.request.Op, 3)
	label(w, &n.request.Node)
	label(w, &n.request.Child)
	label(w, &n.down)
	c := &n.changeover
	for _, agent := range [...]*int32{&n.holder, &c.parked, &c.first} {
		if flag(w, *agent != nobody) {
			label(w, agent)
		} else {
			*agent = nobody
		}
	}
	label(w, &c.firstDown)
	echoes := c.echoes + 1
	for _, x := range [...]*int32{&n.handshake.byes, &n.handshake.top, &c.nodes, &echoes, &c.below, &c.parkedTop} {
		number(w, x)
	}
	c.echoes = echoes - 1
	number(w, &c.w)
	number(w, &c.unused)
	for id := range n.Accounts() {
		n.accounts[id].code(w)
	}
	if n.queue.code(w); n.root != nil {
		r := n.root
		fixed(w, &r.exhausted, accountBits)
		number(w, &r.iteration.Nodes)
		for _, x := range [...]*int64{&r.iteration.M, &r.iteration.W, &r.issued[model.Permits], &r.issued[model.Changes]} {
			number(w, x)
		}
	}
}

func (a *account) code(w *wire) {
	levels := int32(len(a.Mobile))
	if number(w, &levels); w.reading {
		a.Mobile = make([]int32, levels)
	}
	for level := range a.Mobile {
		number(w, &a.Mobile[level])
	}
	number(w, &a.Static)
}

func (q *queue) code(w *wire) {
	length := q.tail - q.head
	number(w, &length)
	for i := range length {
		if w.reading {
			q.push(waiter{})
		}
		a := q.at(q.head + i)
		label(w, &a.request)
		label(w, &a.from)
		number(w, &a.distance)
		fixed(w, &a.account, accountBits)
	}
}
