// Package trial is what a protocol provides in order to be fuzzed, shrunk, explored and replayed:
// a generator of runs, and a Trial that wires its nodes to a network and to its checkers.
//
// It imports model, dist/network, dist/explore and invariants.
package trial

import (
	"fmt"
	"math/rand/v2"

	"example.com/turnstile/dist/network"
	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
)

// Protocol describes one protocol to campaigns and commands.
type Protocol struct {
	// Name is the Protocol of its runs.
	Name string
	// Readings lists the as-written variants that it knows.
	Readings []model.Reading
	// Marks lists the cases that a campaign of default sizes must reach.
	Marks []invariants.Mark
	// Generate draws the input of run, whose Protocol, Reading and Schedule are set. It may reuse
	// the memory of the input that run holds, but the result depends on r and size alone.
	Generate func(run *model.Run, r *rand.Rand, size Size)
	// Validate refuses a run, read from a file or cut by the shrinker, that is no input for this
	// protocol. The run's scenario and graph, where it has them, are valid in themselves.
	Validate func(run *model.Run) error
	// New returns a trial. Each worker keeps one and restarts it for every run.
	New func() Trial
	// Weight, unless 0, divides the number of runs that go test gives this protocol by default.
	Weight int64
	// Largest, unless 0, is the most nodes and requests, in all, that a campaign may ask for.
	Largest int
	// Sequential is set if the protocol has a sequential form too.
	Sequential bool
	// Estimates is set if a run may give a Beta.
	Estimates bool
	// Outside is set for a user's own protocol, which has none of the paper's constants.
	Outside bool
}

// Size steers a generator.
type Size struct {
	// Nodes and Requests are exact. Where one is 0 the generator draws it.
	Nodes, Requests int
	// Naive draws uniformly instead of aiming at the hard cases, for comparison.
	Naive bool
}

// Options say how much a trial records and checks.
type Options struct {
	// Record and Watcher go to the network.
	Record  bool
	Watcher network.Watcher
	// Narrate, if set, is told each notable event, in the paper's terms, as it happens.
	Narrate func(line string)
	// Exchange, if set, is told each arrival and each answer of a controller, as it happens.
	Exchange func(model.Event)
	// Sampled skips the second opinions that repeat the whole run. Campaigns set it for most runs.
	Sampled bool
}

// Network gives the options of the network that carries run.
func (o Options) Network(run *model.Run) network.Options {
	return network.Options{Schedule: run.Schedule, Record: o.Record, Watcher: o.Watcher}
}

// Trial is one protocol under its checkers.
type Trial interface {
	// Start builds the nodes of a valid run and posts their first inputs. Checkers report to v
	// from here on. A run that takes more than limit steps is taken never to end.
	Start(run *model.Run, o Options, v *invariants.Verdict) (net network.Network, limit int64)
	// Finish makes the checks that need a quiet network.
	Finish()
	// Result describes the finished run: as text, and as the fields of a JSON object.
	Result() fmt.Stringer
}

// Execute runs run on t under its schedule, and leaves what the checkers find in v.
// The network is nil only if Start panicked.
func Execute(t Trial, run *model.Run, o Options, v *invariants.Verdict) (net network.Network) {
	v.Reset()
	Protect(v, func() {
		var limit int64
		net, limit = t.Start(run, o, v)
		Conclude(t, net, limit, v)
	})
	return net
}

// Conclude runs a started trial to its end.
func Conclude(t Trial, net network.Network, limit int64, v *invariants.Verdict) {
	if net.Drain(limit) {
		t.Finish()
	} else {
		v.Fail(invariants.Terminates, "messages are still in flight after %d steps", limit)
	}
}

// Protect runs f, and reports a panic as a violation, so that it is shrunk like any other.
func Protect(v *invariants.Verdict, f func()) {
	defer func() {
		if p := recover(); p != nil {
			v.Fail(invariants.Defined, "%v", p)
		}
	}()
	f()
}
