package network

import (
	"fmt"

	"example.com/turnstile/model"
)

// fifos keeps links in order. Only the first message of a link is ready; the others are held
// here, in a circular list per link, in one pool.
type fifos[M fmt.Stringer] struct {
	tail []int32 // idle, busy, or the pool index of the link's last held message
	pool []held[M]
	free int32
}

const (
	idle = iota
	busy
	firstHeld
)

type held[M fmt.Stringer] struct {
	Envelope[M]
	due  int64
	next int32
}

func (f *fifos[M]) reset(links int) {
	f.tail, f.pool, f.free = model.Reuse(f.tail, links), model.Reuse(f.pool, firstHeld), 0
}

// claim marks an idle link busy. It is false if the link has a message already.
func (f *fifos[M]) claim(link Link) bool {
	if f.tail[link] != idle {
		return false
	}
	f.tail[link] = busy
	return true
}

// hold puts e last on its link, which is not idle.
func (f *fifos[M]) hold(e *Envelope[M], due int64) {
	slot := f.free
	if slot == 0 {
		slot = int32(len(f.pool))
		f.pool = append(f.pool, held[M]{})
	}
	f.free = f.pool[slot].next
	f.pool[slot] = held[M]{*e, due, slot}
	if last := f.tail[e.Link]; last != busy {
		f.pool[slot].next, f.pool[last].next = f.pool[last].next, slot
	}
	f.tail[e.Link] = slot
}

// release ends a delivery on link and returns its next message, valid until the next hold.
func (f *fifos[M]) release(link Link) *held[M] {
	if f.tail[link] == busy {
		f.tail[link] = idle
		return nil
	}
	return f.shift(link)
}

func (f *fifos[M]) shift(link Link) *held[M] {
	last := f.tail[link]
	first := f.pool[last].next
	if first == last {
		f.tail[link] = busy
	}
	f.pool[last].next = f.pool[first].next
	f.pool[first].next, f.free = f.free, first
	return &f.pool[first]
}
