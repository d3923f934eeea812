package network

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"
	"testing"

	"example.com/turnstile/model"
)

// number is the count of messages sent before this one on its link.
type number int

func (n number) String() string { return strconv.Itoa(int(n)) }

type delivery struct {
	from, to model.NodeID
	number   number
}

const nodes, perNode = 5, 40

// chatter has each node send to its next two neighbours until it has sent perNode messages to each.
func chatter(o Options) (*Net[number], []delivery) {
	var (
		net  = new(Net[number])
		sent [nodes]number
		log  []delivery
		note func(delivery)
	)
	net.Reset(3*nodes, ReceiverFunc[number](func(out *Net[number], e *Envelope[number]) {
		note(delivery{e.From, e.To, e.Msg})
		if at := e.To; sent[at] < perNode {
			e.Msg = sent[at]
			sent[at]++
			out.Send(Link(3*at+1), (at+1)%nodes, e.Msg)
			out.Pass(Link(3*at+2), (at+2)%nodes, &e.Msg)
		}
	}), o)
	note = Guard(net, func(d delivery) { log = append(log, d) })
	for v := range model.NodeID(nodes) {
		net.Post(Link(3*v), v, new(number))
	}
	net.Drain(1 << 20)
	return net, log
}

func inOrder(log []delivery) bool {
	next := map[[2]model.NodeID]number{}
	for _, d := range log {
		link := [2]model.NodeID{d.from, d.to}
		if d.number != next[link] {
			return false
		}
		next[link]++
	}
	return true
}

func TestEverySchedulerDeliversAllInOrder(t *testing.T) {
	seen := map[string]model.Scheduler{}
	for _, s := range append([]model.Scheduler{model.Goroutines}, model.Seeded...) {
		net, log := chatter(Options{Schedule: model.Schedule{Scheduler: s, Seed: 3}})
		if net.Messages() != 2*nodes*perNode || net.Steps() != int64(len(log)) || !inOrder(log) {
			t.Errorf("%s: %d messages in %d steps, in order: %t", s, net.Messages(), net.Steps(), inOrder(log))
		}
		if other, same := seen[fmt.Sprint(log)]; same {
			t.Errorf("%s is the same as %s", s, other)
		}
		seen[fmt.Sprint(log)] = s
	}
}

// Saved runs name their schedule by a seed, so a release that changes one of these breaks users' files.
func TestASeedNamesOneSchedule(t *testing.T) {
	sums := map[model.Scheduler]uint32{}
	for _, s := range model.Seeded {
		_, log := chatter(Options{Schedule: model.Schedule{Scheduler: s, Seed: 3}})
		sums[s] = crc32.ChecksumIEEE(fmt.Append(nil, log))
	}
	var net Net[number]
	large := crc32.NewIEEE()
	net.Reset(largeNetwork, ReceiverFunc[number](func(_ *Net[number], e *Envelope[number]) { fmt.Fprint(large, e.Link) }), Options{})
	for link := range Link(4 * batch) {
		net.Post(link, 0, new(number))
	}
	net.Drain(4 * batch)
	sums["random, on a large network"] = large.Sum32()
	const want = "map[burst:3642197378 delay:3971020926 oldest:1925475957 pct:1748187858 random:3901684923 random, on a large network:1596700473 slow-link:1528418658 starve:1718384460 trickle:2597951942]"
	if got := fmt.Sprint(sums); got != want {
		t.Errorf("the checksums of the schedules are %s, want %s", got, want)
	}
}

func TestReorderOvertakes(t *testing.T) {
	if _, log := chatter(Options{Schedule: model.Schedule{Seed: 3, Reorder: true}}); inOrder(log) {
		t.Error("no message overtook another")
	}
}

func TestRecordingReplays(t *testing.T) {
	for _, reorder := range []bool{false, true} {
		for _, s := range model.Seeded {
			schedule := model.Schedule{Scheduler: s, Seed: 5, Reorder: reorder}
			_, want := chatter(Options{Schedule: schedule})
			net, recorded := chatter(Options{Schedule: schedule, Record: true})
			all, _ := net.Recording()
			net, replayed := chatter(Options{Schedule: model.Schedule{Scheduler: model.Replay, Reorder: reorder, Choices: all}, Record: true})
			_, few := net.Recording()
			_, sparse := chatter(Options{Schedule: model.Schedule{Scheduler: model.Replay, Reorder: reorder, Choices: few}})
			if !slices.Equal(want, recorded) || !slices.Equal(want, replayed) || !slices.Equal(want, sparse) || len(few) >= len(all) {
				t.Errorf("%s, reorder %t: the runs differ, or %d of %d choices are not default", s, reorder, len(few), len(all))
			}
		}
	}
}

func TestDefaultScheduleIsSerial(t *testing.T) {
	_, log := chatter(Options{Schedule: model.Schedule{Scheduler: model.Replay, Choices: []model.Choice{{From: 3, To: 3}}}})
	for i, d := range log {
		if input := d.from == model.Environment; input != (i == 0 || i > len(log)-nodes) {
			t.Fatalf("delivery %d is %v: an input must wait for a quiet network", i, d)
		}
	}
}

func TestDrainStopsAtItsLimit(t *testing.T) {
	for _, s := range []model.Scheduler{model.Random, model.Goroutines} {
		var net Net[number]
		net.Reset(2, ReceiverFunc[number](func(out *Net[number], e *Envelope[number]) { out.Pass(1, 0, &e.Msg) }), Options{Schedule: model.Schedule{Scheduler: s}})
		if net.Post(0, 0, new(number)); net.Drain(100) || net.Steps() != 100 {
			t.Errorf("%s: an endless run ended, or took %d steps", s, net.Steps())
		}
	}
}

// The first delivery sends so many messages that they outgrow the batch drawn for it.
func TestLookaheadPicksUniformly(t *testing.T) {
	const before, after, rounds = 2 * batch, 4 * batch, 4000
	var (
		net          Net[number]
		late, warmed int
	)
	for seed := range uint64(rounds) {
		net.Reset(largeNetwork, ReceiverFunc[number](func(out *Net[number], e *Envelope[number]) {
			late += int(e.Msg)
			for i := 0; i < after && out.Steps() == 1; i++ {
				out.Send(Link(before+1+i), 0, 1)
			}
		}), Options{Schedule: model.Schedule{Seed: seed}})
		net.Warm(func([]model.NodeID) int32 { warmed++; return 0 })
		for link := range Link(before + 1) {
			net.Post(link, 0, new(number))
		}
		net.Drain(2)
	}
	if share := float64(late) / rounds; share < 0.64 || share > 0.69 || warmed < 2*rounds {
		t.Errorf("new messages are two thirds of those ready, and got %.3f of the picks; %d batches", share, warmed)
	}
}

// The explorer tries steps that no run can take, and goes on after them.
func TestBenchOutlivesAPanic(t *testing.T) {
	var net Net[number]
	net.Reset(2, ReceiverFunc[number](func(out *Net[number], e *Envelope[number]) { out.Send(1, 0, 6/e.Msg) }), Options{Schedule: OnBench})
	func() {
		defer func() { _ = recover() }()
		net.Hand(Packet{Msg: number(0)})
	}()
	failed := net.Take(nil)
	net.Hand(Packet{Msg: number(2)})
	if sent := net.Take(nil); len(failed) != 0 || !slices.Equal(sent, []Packet{{Link: 1, Msg: number(3)}}) {
		t.Errorf("the step that panicked sent %v, and the next %v", failed, sent)
	}
}

func TestRankedDeliveriesFollowTheirDueTimes(t *testing.T) {
	var (
		net  Net[number]
		last key
	)
	net.Reset(1, ReceiverFunc[number](func(out *Net[number], e *Envelope[number]) {
		if now := out.ranking.keys[out.hand]; now.before(&last) == 1 {
			t.Fatalf("step %d is due at %d, before %d", out.Steps(), now.due, last.due)
		} else {
			last = now
		}
		for range min(e.Msg, number(e.Stamp%4)) {
			out.Send(0, 0, e.Msg-1)
		}
	}), Options{Schedule: model.Schedule{Scheduler: model.Delay, Reorder: true}})
	for range 50 {
		net.Post(0, 0, new(number(8)))
	}
	if !net.Drain(1<<20) || net.Steps() < 1000 {
		t.Errorf("%d steps", net.Steps())
	}
}
