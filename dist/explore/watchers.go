package explore

import (
	"hash/maphash"

	"example.com/turnstile/model/state"
)

// view is the watchers' state at one depth of the path. Mostly its hash is all that is needed, so
// the bytes are worked out on demand.
type view struct {
	hash    uint64
	before  *view
	journal *Journal // that led from there to here
	saved   []byte
	isSaved bool
}

// watchers runs the checkers along the path. They have far fewer states than the system, so the same
// events often come to the same state. If those passed and posted nothing, they need not be told again.
type watchers struct {
	image state.Image
	holds *view // whose state the checkers are in
	salt  uint64
	memos [1 << 14]memo
}

type memo struct{ key, after uint64 }

// reset starts from the watchers' present state. A new salt outdates the memos.
func (w *watchers) reset(system System, root *view, salt uint64) {
	w.image.Reset()
	system.Watchers(&w.image)
	w.salt = salt
	w.save(root)
	root.hash = maphash.Bytes(seed, root.saved)
}

func (w *watchers) memo(v *view) (m *memo, key uint64) {
	key = v.before.hash + v.journal.key + w.salt
	return &w.memos[key%uint64(len(w.memos))], key
}

// recall makes next follow here by the events of j. It is false if they must be told.
func (w *watchers) recall(here, next *view, j *Journal) bool {
	next.hash, next.before, next.journal, next.isSaved = here.hash, here, j, false
	if len(j.entries) == 0 {
		return true
	}
	m, key := w.memo(next)
	next.hash = m.after
	return m.key == key
}

func (w *watchers) remember(v *view) {
	m, key := w.memo(v)
	*m = memo{key, v.hash}
}

// tell gives the checkers the events that lead to v.
func (w *watchers) tell(v *view) {
	w.reach(v)
	v.hash = maphash.Bytes(seed, v.saved)
}

func (w *watchers) reach(v *view) {
	from := v.before
	for !from.isSaved && len(from.journal.entries) == 0 {
		from = from.before
	}
	if !from.isSaved {
		w.reach(from)
	} else if w.holds != from {
		w.image.Restore(from.saved)
	}
	for _, tell := range v.journal.entries {
		tell()
	}
	w.save(v)
}

func (w *watchers) save(v *view) { v.saved, v.isSaved, w.holds = w.image.Save(v.saved[:0]), true, v }
