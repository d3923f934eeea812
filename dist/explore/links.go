package explore

// lane is a queue of packets in flight. It keeps those delivered on the present path, so that a
// delivery can be undone.
type lane struct {
	queue []*packet
	head  int

	held, needed bool // in the future
}

func (l *lane) waiting() []*packet { return l.queue[l.head:] }

// hash is the lane's share of a state's hash. An empty lane has none.
func (l *lane) hash() (h uint64) {
	for _, p := range l.waiting() {
		h = Mix(h, p.key)
	}
	return h
}

// push and pop return the change to the state's hash.
func (l *lane) push(p *packet) uint64 {
	before := l.hash()
	l.queue = append(l.queue, p)
	return Mix(before, p.key) - before
}

func (l *lane) pop() uint64 {
	before := l.hash()
	l.head++
	return l.hash() - before
}

func (l *lane) undoPush() { l.queue = l.queue[:len(l.queue)-1] }
func (l *lane) undoPop()  { l.head-- }

// Mix extends the hash of a sequence by one more hash. It is the finalizer of SplitMix64.
func Mix(sequence, next uint64) uint64 {
	x := sequence + next
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
