package exhaustive

import (
	"cmp"
	"context"
	"iter"
	"runtime"
	"sync"

	"example.com/turnstile/model"
)

// Sweep is a family of small inputs, smallest first.
type Sweep struct {
	Name, Scope string
	Cases       iter.Seq[Case]
}

// SweepOptions vary every case of a sweep, and say how it is run.
type SweepOptions struct {
	Reading model.Reading
	Reorder bool
	// Workers is one for each core if it is 0.
	Workers int
	// Progress, if set, is told how many cases are done.
	Progress func(done int64)
}

// batch is some cases in a row, for one worker.
type batch struct {
	cases   []Case
	outcome Outcome
	err     error
	done    chan struct{}
}

// Run explores the cases in order, until one fails or ctx ends. The outcome does not depend on the
// number of workers. Under a reading, only the protocols that have it are run.
func (s *Sweep) Run(ctx context.Context, o SweepOptions) (*Outcome, error) {
	const ahead = 256 // batches, so that a slow one leaves no worker idle
	var (
		workers       sync.WaitGroup
		work, results = make(chan *batch), make(chan *batch, ahead)
		total         = new(Outcome)
		unread        error
	)
	ctx, stop := context.WithCancel(ctx)
	defer workers.Wait()
	defer stop()
	workers.Go(func() {
		defer close(work)
		defer close(results)
		for b := range s.batches(o, &unread) {
			select {
			case results <- b:
				work <- b
			case <-ctx.Done():
				return
			}
		}
	})
	for range cmp.Or(o.Workers, runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			x := new(explorer)
			for b := range work {
				for i := 0; i < len(b.cases) && b.err == nil && b.outcome.Complete(); i++ {
					b.err = x.explore(ctx, b.cases[i], &b.outcome)
				}
				close(b.done)
			}
		})
	}
	for b := range results {
		<-b.done
		if total.merge(&b.outcome); b.err != nil || !total.Complete() {
			return total, b.err
		}
		if o.Progress != nil {
			o.Progress(total.Cases)
		}
	}
	if total.Stopped = ctx.Err() != nil; total.Cases == 0 {
		return total, unread
	}
	return total, nil
}

// batches leaves out the cases whose protocol lacks the reading, and says so in unread.
func (s *Sweep) batches(o SweepOptions, unread *error) iter.Seq[*batch] {
	const size = 16
	return func(yield func(*batch) bool) {
		var cases []Case
		for c := range s.Cases {
			if err := c.Protocol.Reads(o.Reading); err != nil {
				*unread = err
				continue
			}
			c.Run.Reading, c.Run.Schedule.Reorder = o.Reading, o.Reorder
			if cases = append(cases, c); len(cases) == size {
				if !yield(&batch{cases: cases, done: make(chan struct{})}) {
					return
				}
				cases = nil
			}
		}
		yield(&batch{cases: cases, done: make(chan struct{})})
	}
}
