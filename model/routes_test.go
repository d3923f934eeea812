package model

import (
	"math/rand/v2"
	"testing"
)

// Each child of a hub has three leaves and is removed. The hub's table is cut up many times on the way.
func TestALongTableRoutesThroughEveryEditAndKeepsItsPagesShort(t *testing.T) {
	const children = 1000
	row := func(first, last int32) Row { return Row{Interval{first, last}, NodeID(first)} }
	var rows []Row
	for c := range int32(children) {
		rows = append(rows, row(4*c+1, 4*c+4))
	}
	r := NewRoutes(rows...)
	for _, c := range rand.New(rand.NewPCG(1, 1)).Perm(children) {
		v := int32(4*c + 1)
		old, ok := r.Row(NodeID(v))
		if !ok || old != row(v, v+3) || r.Port(Interval{v + 2, v + 2}) != NodeID(v) {
			t.Fatalf("the row of %d is %v, %v", v, old, ok)
		}
		r.Replace(old, row(v+1, v+1), row(v+2, v+2), row(v+3, v+3))
	}
	for v := range int32(4*children + 2) {
		want := NodeID(v)
		if v == 0 || v%4 == 1 {
			want = None
		}
		if _, has := r.Row(NodeID(v)); r.Port(Interval{v, v}) != want || has != (want != None) {
			t.Fatalf("%d goes to %d, and has a row: %v", v, r.Port(Interval{v, v}), has)
		}
	}
	for _, page := range r.pages {
		if len(page) >= 2*pageRows {
			t.Errorf("a page has %d rows", len(page))
		}
	}
	if got := len(r.Rows()); got != 3*children {
		t.Errorf("%d rows", got)
	}
}
