package properties

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
	"example.com/turnstile/properties/trial"
)

// Campaign is a numbered series of generated runs. Run i depends on Seed and i alone, so the
// outcome is the same for any number of workers.
type Campaign struct {
	Protocol *trial.Protocol
	Reading  model.Reading
	// Runs is how many runs the series has, over all shards.
	Runs int64
	Seed uint64
	Size trial.Size
	// Scheduler is drawn for each run if it is empty.
	Scheduler model.Scheduler
	Reorder   bool
	// Claim, if set, is the id of the only claim whose violation stops the campaign.
	Claim string
	// Shard of Shards, counted from 0, takes the runs whose numbers leave that remainder.
	Shard, Shards int64
	// Workers defaults to one for each core.
	Workers int
	// Progress, if set, is told the number of runs done, by one worker at a time.
	Progress func(done int64)
}

// TestRuns and TestSeed are what go test gives each protocol by default. The mutants face the same.
const TestRuns, TestSeed = 30_000, 1

// One run in this many also gets the second opinions, which repeat it.
const thoroughEvery = 64

// schedulers is the default mix. Half of it is uniform. Trickle and Burst are there twice, as only they
// let requests arrive late.
var schedulers = [...]model.Scheduler{
	model.Random, model.Random, model.Random, model.Random, model.Random, model.Random, model.Random,
	model.Random, model.Random, model.Oldest, model.Delay, model.Trickle, model.Trickle, model.PCT, model.SlowLink, model.Starve, model.Burst, model.Burst,
}

// Draw fills run with a case of the campaign's kind, drawn from r.
func (c *Campaign) Draw(run *model.Run, r *rand.Rand) {
	run.Protocol, run.Reading = c.Protocol.Name, c.Reading
	run.Schedule = model.Schedule{Scheduler: cmp.Or(c.Scheduler, schedulers[r.IntN(len(schedulers))]), Seed: r.Uint64() >> 11, Reorder: c.Reorder}
	c.Protocol.Generate(run, r, c.Size)
}

// Case returns the run that has this number.
func (c *Campaign) Case(number int64) *model.Run {
	run, pcg := new(model.Run), new(rand.PCG)
	c.seed(pcg, number)
	c.Draw(run, rand.New(pcg))
	return run
}

// Origin is the note for a counterexample that is shrunk from f.
func (c *Campaign) Origin(f *Failure) string {
	return fmt.Sprintf("Shrunk from run %d of the campaign with seed %d.", f.Number, c.Seed)
}

// seed spreads the numbers, as neighbouring states of a PCG start alike.
func (c *Campaign) seed(pcg *rand.PCG, number int64) {
	pcg.Seed(c.Seed, uint64(number+1)*0x9e3779b97f4a7c15)
}

func (c *Campaign) validate() error {
	switch {
	case c.Runs < 0 || c.Workers < 0 || c.Size.Nodes < 0 || c.Size.Requests < 0:
		return errors.New("runs, workers, nodes and requests cannot be negative")
	case c.Size.Nodes > model.MaxNodes || c.Size.Requests > model.MaxRequests:
		return fmt.Errorf("the limits are %d nodes and %d requests", model.MaxNodes, model.MaxRequests)
	case c.Protocol.Largest != 0 && c.Size.Nodes+c.Size.Requests > c.Protocol.Largest:
		return fmt.Errorf("a campaign of the %s protocol takes at most %d nodes and requests in all", c.Protocol.Name, c.Protocol.Largest)
	case c.Shard < 0 || c.Shard >= max(c.Shards, 1):
		return fmt.Errorf("there is no shard %d of %d, counting from 0", c.Shard, c.Shards)
	case c.Claim != "" && !slices.ContainsFunc(invariants.Claims(), func(known *invariants.Claim) bool { return known.ID == c.Claim }):
		return fmt.Errorf("unknown claim %q", c.Claim)
	}
	return cmp.Or(c.Protocol.Reads(c.Reading), (&model.Schedule{Scheduler: c.Scheduler, Reorder: c.Reorder}).Validate())
}

// Run executes the series up to its first failure. If ctx ends first, the outcome covers the runs
// up to the first one that was not done.
func (c *Campaign) Run(ctx context.Context) (*Outcome, error) {
	if err := c.validate(); err != nil {
		return nil, err
	}
	shards := max(c.Shards, 1)
	r := &relay{campaign: c, count: (c.Runs - c.Shard - 1 + shards) / shards, done: map[int64]*Outcome{},
		total: &Outcome{Protocol: c.Protocol.Name, Reached: map[string]int64{}, Costs: []Closest{}}}
	if c.Runs > math.MaxInt64-shards {
		r.count = c.Runs / shards
	}
	r.batch = int64(max(1, min(256, 1<<15/(1+c.Size.Nodes+c.Size.Requests))))
	r.failed.Store(math.MaxInt64)
	var workers sync.WaitGroup
	for range min(int64(cmp.Or(c.Workers, runtime.GOMAXPROCS(0))), r.count/r.batch+1, 1024) {
		workers.Go(func() { r.work(ctx) })
	}
	workers.Wait()
	r.total.Stopped = r.total.Failure == nil && r.total.Executions < r.count
	return r.total, nil
}

// relay hands out batches of runs and adds up their outcomes in order.
type relay struct {
	campaign     *Campaign
	count, batch int64
	next, failed atomic.Int64 // the next batch, and the first known to fail

	sync.Mutex
	done  map[int64]*Outcome
	added int64 // batches in total
	ended bool  // by a batch that failed or was cut short
	total *Outcome
}

func (r *relay) work(ctx context.Context) {
	c, pcg := r.campaign, new(rand.PCG)
	t, source, run, verdict := c.Protocol.New(), rand.New(pcg), new(model.Run), new(invariants.Verdict)
	for {
		batch := r.next.Add(1) - 1
		first := batch * r.batch
		if first >= r.count || batch > r.failed.Load() || ctx.Err() != nil {
			return
		}
		var tally tally
		for i := first; i < min(first+r.batch, r.count) && ctx.Err() == nil && batch <= r.failed.Load(); i++ {
			number := i*max(c.Shards, 1) + c.Shard
			c.seed(pcg, number)
			c.Draw(run, source)
			tally.add(trial.Execute(t, run, trial.Options{Sampled: number%thoroughEvery != 0}, verdict), verdict, number)
			if verdict.Failed() && (c.Claim == "" || verdict.Breaks(c.Claim)) {
				tally.Failure = &Failure{Number: number, Claim: cmp.Or(c.Claim, verdict.Violations[0].Claim), Run: run.Clone()}
				break
			} else if verdict.Failed() {
				tally.Others++
			}
		}
		r.hand(batch, tally.outcome())
	}
}

func (r *relay) hand(batch int64, o *Outcome) {
	r.Lock()
	defer r.Unlock()
	if r.done[batch] = o; o.Failure != nil && batch < r.failed.Load() {
		r.failed.Store(batch)
	}
	for o := r.done[r.added]; o != nil && !r.ended; o = r.done[r.added] {
		delete(r.done, r.added)
		r.total.Merge(o)
		r.added, r.ended = r.added+1, o.Failure != nil || o.Executions < r.batch
	}
	if r.campaign.Progress != nil {
		r.campaign.Progress(r.total.Executions)
	}
}
