package explore_test

import (
	"fmt"
	"slices"
	"testing"

	"example.com/turnstile/dist/explore"
	"example.com/turnstile/dist/network"
	"example.com/turnstile/model"
	"example.com/turnstile/model/state"
)

type number int

func (n number) String() string { return fmt.Sprint(int(n)) }

// toy is a system whose nodes add up what they get, and then follow a rule.
type toy struct {
	network.Net[number]
	search explore.Search
	sums   [4]number
	order  []model.NodeID // the watchers' state
}

func (s *toy) Node(v model.NodeID, im *state.Image) { state.Add(im, &s.sums[v]) }
func (s *toy) Watchers(im *state.Image)             { state.Add(im, &s.order) }

func (s *toy) run(t *testing.T, inputs int, o explore.Options, rule func(at model.NodeID, m number)) explore.End {
	s.Reset(16, network.ReceiverFunc[number](func(_ *network.Net[number], e *network.Envelope[number]) {
		s.sums[e.To] = 10*s.sums[e.To] + e.Msg
		rule(e.To, e.Msg)
	}), network.Options{Schedule: network.OnBench})
	for v := range model.NodeID(inputs) {
		s.Post(network.Link(v), v, new(number(1)))
	}
	o.Limit, o.Failed, o.Final = 12, func() bool { return false }, func() bool { return true }
	return s.search.Run(t.Context(), s, o)
}

func TestCounts(t *testing.T) {
	silent := func(*toy, model.NodeID, number) {}
	pair := func(s *toy, at model.NodeID, _ number) {
		if at == 0 {
			s.Send(8, 3, number(2))
			s.Send(8, 3, number(3))
		}
	}
	for _, c := range []struct {
		name    string
		inputs  int
		options explore.Options
		rule    func(*toy, model.NodeID, number)
		want    [3]int64 // states, finals, steps
	}{
		{"independent steps span a cube", 3, explore.Options{Unreduced: true}, silent, [3]int64{8, 1, 12}},
		{"the reduction leaves a path of it", 3, explore.Options{}, silent, [3]int64{4, 1, 3}},
		{"a prelude is taken in order", 3, explore.Options{Unreduced: true, Prelude: []model.NodeID{2}}, silent, [3]int64{5, 1, 5}},
		{"a link keeps its order", 1, explore.Options{}, pair, [3]int64{4, 1, 3}},
		{"or not", 1, explore.Options{Reorder: true}, pair, [3]int64{6, 2, 5}},
		{"two senders race for one link", 2, explore.Options{}, func(s *toy, at model.NodeID, _ number) {
			if at < 2 {
				s.Send(8, 3, number(at+1))
			}
		}, [3]int64{9, 2, 8}},
		{"a shared footprint keeps every order", 3, explore.Options{}, func(s *toy, at model.NodeID, _ number) {
			explore.Defer(&s.search.Journal, at, explore.Exclusive(1), func(v model.NodeID) { s.order = append(s.order, v) })
		}, [3]int64{16, 6, 15}},
	} {
		s := new(toy)
		end := s.run(t, c.inputs, c.options, func(at model.NodeID, m number) { c.rule(s, at, m) })
		if got := s.search.Counts(); end != explore.Complete || [3]int64{got.States, got.Finals, got.Steps} != c.want {
			t.Errorf("%s: end %d with %+v, want %v", c.name, end, got, c.want)
		}
	}
}

func TestALivelockIsFound(t *testing.T) {
	s := new(toy)
	end := s.run(t, 1, explore.Options{}, func(at model.NodeID, m number) {
		s.sums[at] = 0 // so that the state repeats
		s.Send(network.Link(8+at), 1-at, m)
	})
	if steps := len(slices.Collect(s.search.Path)); end != explore.Found || steps != 12 {
		t.Errorf("end %d after %d steps, want a run that reaches the limit", end, steps)
	}
}
