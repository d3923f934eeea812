package network

import (
	"fmt"
	"sync"

	"example.com/turnstile/model"
)

// threads runs each node that has mail on a goroutine of its own. Nodes receive in parallel; the
// lock covers only the mailboxes, the counters and the observer.
type threads[M fmt.Stringer] struct {
	sync.Mutex
	mailboxes map[model.NodeID]*mailbox[M]
	running   sync.WaitGroup
	limit     int64 // 0 until Drain starts the nodes
	fault     error
}

type mailbox[M fmt.Stringer] struct {
	mail   []Envelope[M]
	active bool
}

// Guard makes observe safe for the nodes of this run to call. Call it after Reset. An observer may
// Post, and read Steps.
func Guard[M fmt.Stringer, E any](n *Net[M], observe func(E)) func(E) {
	t := n.threads
	if t == nil {
		return observe
	}
	return func(e E) {
		t.Lock()
		defer t.Unlock()
		observe(e)
	}
}

// dispatch needs the lock once the nodes run.
func (n *Net[M]) dispatch(e *Envelope[M]) {
	box := n.threads.mailboxes[e.To]
	if box == nil {
		box = new(mailbox[M])
		n.threads.mailboxes[e.To] = box
	}
	box.mail = append(box.mail, *e)
	n.wake(box)
}

func (n *Net[M]) wake(box *mailbox[M]) {
	if t := n.threads; t.limit > 0 && !box.active {
		box.active = true
		t.running.Go(func() { n.serve(box) })
	}
}

func (n *Net[M]) serve(box *mailbox[M]) {
	t := n.threads
	defer func() {
		if p := recover(); p != nil {
			t.Lock()
			defer t.Unlock()
			t.fault = fmt.Errorf("%v", p)
		}
	}()
	// A step's messages wait in out until it ends, so its events precede all that they cause.
	out := &Net[M]{options: Options{Schedule: model.Schedule{Reorder: true}}}
	for e := new(Envelope[M]); n.exchange(box, out, e); {
		out.at = e.To
		n.nodes.Receive(out, e)
	}
}

// exchange mails what out has sent and puts box's next message in e. It is false if there is none.
func (n *Net[M]) exchange(box *mailbox[M], out *Net[M], e *Envelope[M]) bool {
	t := n.threads
	t.Lock()
	defer t.Unlock()
	for _, s := range out.ready {
		n.dispatch(&out.slots[s].Envelope)
	}
	out.empty()
	if box.active = len(box.mail) > 0 && n.steps < t.limit; box.active {
		*e, box.mail = box.mail[0], box.mail[1:]
		n.count(e.From)
	}
	return box.active
}

func (n *Net[M]) drainThreads(limit int64) bool {
	t := n.threads
	t.Lock()
	t.limit = limit
	for _, box := range t.mailboxes {
		n.wake(box)
	}
	t.Unlock()
	t.running.Wait()
	t.limit = 0
	if t.fault != nil {
		panic(t.fault) // on the caller's goroutine, as the simulator would
	}
	return n.steps < limit
}
