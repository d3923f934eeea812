package network

import "math/bits"

// Under a ranked scheduler the ready slots form a binary heap by due time, then by age. It is
// written out because container/heap costs an interface call per comparison. The top has one child,
// so an agent that hops on and stays first costs one comparison.

type key struct {
	due   int64
	stamp uint32
	place int32 // in the heap
}

// before is 1 if k comes first, and else 0. It has no branch, as the processor could not guess it.
func (k *key) before(o *key) int {
	_, borrow := bits.Sub64(uint64(k.stamp), uint64(o.stamp), 0)
	_, borrow = bits.Sub64(uint64(k.due)^1<<63, uint64(o.due)^1<<63, borrow)
	return int(borrow)
}

// settle moves the slot at place i to where it belongs.
func (r *ranking) settle(heap []int32, i int) {
	keys, s := r.keys, heap[i]
	k := &keys[s]
	for ; i > 0 && k.before(&keys[heap[i>>1]]) == 1; i >>= 1 {
		heap[i], keys[heap[i>>1]].place = heap[i>>1], int32(i)
	}
	for down := max(2*i, 1); down < len(heap); i, down = down, 2*down {
		if i > 0 && down+1 < len(heap) {
			down += keys[heap[down+1]].before(&keys[heap[down]])
		}
		if k.before(&keys[heap[down]]) == 1 {
			break
		}
		heap[i], keys[heap[down]].place = heap[down], int32(i)
	}
	heap[i], k.place = s, int32(i)
}
