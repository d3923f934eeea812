package network

import "math/bits"

// Under a ranked scheduler the ready slots form a binary heap by due time, then by age. It is
// written out because container/heap costs an interface call per comparison.

type key struct {
	due   int64
	stamp uint32
	place int32 // in the heap
}

// before is 1 if k comes first, and else 0. It has no branch, as the processor could not guess it.
func (k key) before(o key) int {
	_, borrow := bits.Sub64(uint64(k.stamp), uint64(o.stamp), 0)
	_, borrow = bits.Sub64(uint64(k.due)^1<<63, uint64(o.due)^1<<63, borrow)
	return int(borrow)
}

// schedule gives the message in slot s its due time.
func (r *ranking) schedule(s int32, h *Header) {
	for int(s) >= len(r.keys) {
		r.keys = append(r.keys, key{})
	}
	r.keys[s] = key{due: r.rank(h), stamp: h.Stamp}
}

// push takes in the last slot of heap.
func (r *ranking) push(heap []int32) { r.raise(heap, len(heap)-1) }

// taken follows the delivery of slot s, whose place i in heap another may have filled.
func (r *ranking) taken(s int32, heap []int32, i int) {
	r.advance(r.keys[s].due)
	if i >= len(heap) {
		return
	}
	// The filler mostly belongs near the bottom, so the hole sinks all the way first.
	filler, keys := heap[i], r.keys
	for down := 2*i + 1; down < len(heap); down = 2*i + 1 {
		if right := down + 1; right < len(heap) {
			down += keys[heap[right]].before(keys[heap[down]])
		}
		heap[i], keys[heap[down]].place, i = heap[down], int32(i), down
	}
	heap[i] = filler
	r.raise(heap, i)
}

func (r *ranking) raise(heap []int32, i int) {
	s, k := heap[i], r.keys[heap[i]]
	for up := (i - 1) / 2; i > 0 && k.before(r.keys[heap[up]]) == 1; up = (i - 1) / 2 {
		heap[i], r.keys[heap[up]].place, i = heap[up], int32(i), up
	}
	heap[i], r.keys[s].place = s, int32(i)
}
