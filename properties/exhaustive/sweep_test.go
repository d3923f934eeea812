package exhaustive

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func sweep(name string) *Sweep {
	return Sweeps[slices.IndexFunc(Sweeps, func(s *Sweep) bool { return s.Name == name })]
}

func TestEnumerations(t *testing.T) {
	count := func(n int, by orders) int { return len(slices.Collect(graphs(n, by))) }
	// 16, 15, 6 and 1 connected graphs on 4 named nodes have 3, 4, 5 and 6 edges. No renaming but
	// the identity fixes every edge of one, so isomorphism divides their orders by 4!.
	const four = 16*6 + 15*24 + 6*120 + 720
	got := []int{len(trees(4)), len(trees(5)), len(trees(6)), count(4, byIDs), count(5, byIDs), count(4, byIDs|byWeights), count(4, byWeights)}
	if diff := cmp.Diff([]int{4, 9, 20, 38, 728, four, four / 24}, got); diff != "" {
		t.Error(diff)
	}
}

// The counts are pinned, so that lost exploration fails.
func TestSlices(t *testing.T) {
	for _, c := range []struct {
		name        string
		every, most int
		want        [2]int64 // states, and final states
	}{
		{"trees", 997, 300, [2]int64{47123, 2113}},
		{"paths", 499, 200, [2]int64{30875, 717}},
		{"iterations", 601, 200, [2]int64{87751, 2054}},
		{"mega-merger-4", 7, 272, [2]int64{68844, 922}},
		{"mega-merger-5", 101, 20, [2]int64{187520, 160}},
		{"yo-yo-4", 19, 100, [2]int64{3544, 100}},
		{"yo-yo-5", 71, 10, [2]int64{428, 10}},
	} {
		s := Sweep{Cases: slices.Values(slice(sweep(c.name), c.every, c.most))}
		o, err := s.Run(t.Context(), SweepOptions{})
		if err != nil || !o.Complete() || o.Cases != int64(c.most) || [2]int64{o.States, o.Finals} != c.want {
			t.Errorf("%s: %d cases, %+v, %v, %v; want %v", c.name, o.Cases, o.Counts, o.Failure, err, c.want)
		}
		reached := false
		for m := range o.Marks.All() {
			reached = reached || m.String() == "item 4: level-2 package issued and split"
		}
		if c.name == "paths" && !reached {
			t.Error("the paths do not reach level 2")
		}
	}
}

func TestASweepFindsTheSameFirstFailureWithAnyWorkers(t *testing.T) {
	var runs []*Outcome
	for _, workers := range []int{1, 4} {
		o, err := sweep("trees").Run(t.Context(), SweepOptions{Reading: "D3", Workers: workers})
		mustFail(t, o, err)
		runs = append(runs, o)
	}
	if a, b := runs[0], runs[1]; a.Counts != b.Counts || !slices.Equal(a.Failure.Run.Schedule.Choices, b.Failure.Run.Schedule.Choices) {
		t.Errorf("%+v with one worker, %+v with four", a, b)
	}
}
