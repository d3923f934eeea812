package seq_test

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
	"example.com/turnstile/seq"
)

func path(n int) (parents []model.NodeID) {
	for v := range model.NodeID(n) {
		parents = append(parents, v-1)
	}
	return parents
}

func events(at ...model.NodeID) (list []model.Request) {
	for _, v := range at {
		list = append(list, model.Request{At: v})
	}
	return list
}

func serve(s *model.Scenario, reading model.Reading) (granted int64, moves int64, final model.Snapshot) {
	c := seq.New(s)
	if reading != "" {
		c.Reset(s, reading, func(model.Event) {})
	}
	for i := range s.Requests {
		if c.Serve(i) == model.Granted {
			granted++
		}
	}
	c.Snapshot(&final)
	return granted, c.Moves().Total(), final
}

// The figures are worked out from Section 3.1, on a path with psi = 2, where level j serves
// distances up to 2^(j+2) and u_k is 3 * 2^k above the request.
func TestGrantOrReject(t *testing.T) {
	type mobile = []model.MobilePackage
	remove := func(v model.NodeID) model.Request { return model.Request{Op: model.Remove, At: v} }
	for _, c := range []struct {
		name                   string
		m, phi                 int64
		requests               []model.Request
		granted, issued, moves int64
		mobile                 mobile
	}{
		{"item 3: distance 2 psi is level 0", 9, 1, events(4), 1, 1, 4, nil},
		{"item 4: one hop more is level 1, which splits at u_0", 9, 1, events(5), 1, 2, 5, mobile{{Node: 2}}},
		{"item 4: level 3 leaves one package of each lower level", 9, 1, events(17), 1, 8, 17, mobile{{Node: 5, Level: 2}, {Node: 11, Level: 1}, {Node: 14}}},
		{"item 3: the closest filler serves", 9, 1, events(17, 17), 2, 8, 20, mobile{{Node: 5, Level: 2}, {Node: 11, Level: 1}}},
		{"item 3: a node is its own filler", 9, 1, events(5, 2), 2, 2, 5, nil},
		{"item 3: a level-1 package at distance 2 psi is too close (S1)", 20, 1, events(17, 14, 15), 3, 8, 27, mobile{{Node: 9, Level: 1}, {Node: 11, Level: 1}, {Node: 12}}},
		{"item 2: a static package serves phi requests", 9, 3, events(1, 1, 1), 3, 3, 1, nil},
		{"item 2: a removed node's packages move up, for one move", 9, 2, append(events(5, 2), remove(2)), 3, 4, 5, nil},
		{"item 2: a removal with a permit to spare", 9, 2, []model.Request{remove(2), {At: 1}}, 2, 2, 3, nil},
		{"item 3: the last permit is issued", 2, 1, events(5), 1, 2, 5, mobile{{Node: 2}}},
		{"items 3 and 1: a package that does not fit rejects all, for n-1 moves", 1, 1, events(5, 0), 0, 0, 19, nil},
		{"a void request costs nothing", 9, 1, []model.Request{remove(1), {At: 1}, {Op: model.AddInternal, At: 0, Child: 1, Node: 20}}, 1, 1, 1, nil},
	} {
		granted, moves, final := serve(&model.Scenario{M: c.m, W: 1, U: 21, Psi: 2, Phi: c.phi, Parents: path(20), Requests: c.requests}, "")
		if diff := cmp.Diff(c.mobile, final.Mobile); granted != c.granted || final.Issued != c.issued || moves != c.moves || diff != "" {
			t.Errorf("%s: granted %d, issued %d, moves %d\n%s", c.name, granted, final.Issued, moves, diff)
		}
	}
}

func TestNoWasteGrantsExactlyM(t *testing.T) {
	for _, u := range []int64{0, 300} {
		for m := range int64(70) {
			s := &model.Scenario{M: m * m, U: u, Parents: path(300), Requests: slices.Repeat(events(299, 150, 7, 220), int(m*m/4+1))}
			if granted, _, _ := serve(s, ""); granted != s.M {
				t.Fatalf("%s grants %d of %d", s.Kind(), granted, s.M)
			}
		}
	}
}

func TestS6DropsTheRootsRemainder(t *testing.T) {
	s := &model.Scenario{M: 19, W: 1, U: 1, Controller: model.Iterated, Parents: path(1), Requests: make([]model.Request, 20)}
	written, _, _ := serve(s, model.S6)
	if repaired, _, _ := serve(s, ""); written != 16 || repaired != 19 {
		t.Errorf("%d grants as written and %d repaired, want 16 and 19", written, repaired)
	}
}

// A leaf that is added and removed must be sent a permit, so no controller makes fewer moves than
// there are such pairs. No bound in N = 3, the most nodes at once, and M/W = 2 can hold.
func TestS7SecondPartOfTheorem35(t *testing.T) {
	churn := func(m int64) *model.Scenario {
		s := &model.Scenario{M: m, W: m / 2, Parents: path(2)}
		for leaf := range model.NodeID(m / 2) {
			s.Requests = append(s.Requests, model.Request{Op: model.AddLeaf, At: 1, Node: leaf + 2}, model.Request{Op: model.Remove, At: leaf + 2})
		}
		return s
	}
	if granted, _, _ := serve(churn(200), model.S7); granted != 31 {
		t.Errorf("restarting only when n doubles grants %d of the 100 owed, want 31", granted)
	}
	const m = 20_000
	granted, moves, _ := serve(churn(m), "")
	atOnce, ever := invariants.IteratedMoveBound(m, m/2, 3), invariants.IteratedMoveBound(m, m/2, 2+m/2)
	if granted < m/2 || moves < granted/2 || granted/2 <= atOnce || moves > ever {
		t.Errorf("%d grants in %d moves; the bound is %d for the most nodes at once and %d for the nodes ever", granted, moves, atOnce, ever)
	}
}
