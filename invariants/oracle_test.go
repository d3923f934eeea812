package invariants_test

import (
	"cmp"
	"fmt"
	"slices"
	"testing"

	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
	"example.com/turnstile/properties"
	"example.com/turnstile/reduce"
)

// oracle keeps each domain as a plain list, and checks all three invariants from scratch.
type oracle struct {
	scenario *model.Scenario
	tree     model.Tree
	domains  []*invariants.Domain
}

func (o *oracle) observe(e model.Event, asWritten bool) {
	r := o.scenario.Requests[e.Request]
	switch {
	case e.Kind == model.Taken:
		// Packages of one level at one node are alike, so the caller avoids runs with two.
		o.domains = slices.DeleteFunc(o.domains, func(d *invariants.Domain) bool { return d.Host == e.Node && d.Level == int(e.Level) })
	case e.Kind == model.Left:
		var below []model.NodeID
		for v := r.At; v != e.Node; v = o.tree.Parent(v) {
			below = append(below, v)
		}
		o.domains = append(o.domains, &invariants.Domain{Host: e.Node, Level: int(e.Level), Nodes: below[len(below)-int(o.scenario.Psi)<<e.Level/2:]})
	case e.Kind == model.Answered && e.Answer == model.Granted:
		o.tree.Apply(r)
		for _, d := range o.domains {
			if i := slices.Index(d.Nodes, r.Child); r.Op == model.AddInternal && i >= 0 && !(asWritten && i == len(d.Nodes)-1) {
				d.Nodes = slices.Insert(d.Nodes, i+1, r.Node)[1:]
			}
			if i := slices.Index(d.Nodes, r.At); r.Op == model.Remove && i >= 0 {
				d.Nodes, d.Deleted = slices.Delete(d.Nodes, i, i+1), d.Deleted+1
			}
			if r.Op == model.Remove && d.Host == r.At {
				d.Host = o.tree.Parent(r.At)
			}
		}
	}
}

func (o *oracle) holds() bool {
	taken := map[[2]int]bool{}
	for _, d := range o.domains {
		if len(d.Nodes)+d.Deleted != int(o.scenario.Psi)<<d.Level/2 {
			return false
		}
		for i, v := range d.Nodes {
			if taken[[2]int{d.Level, int(v)}] || o.tree.Parent(v) != append(d.Nodes[:len(d.Nodes):len(d.Nodes)], d.Host)[i+1] {
				return false
			}
			taken[[2]int{d.Level, int(v)}] = true
		}
	}
	return true
}

func (o *oracle) list() (list []invariants.Domain, twins bool) {
	for _, d := range o.domains {
		twins = twins || slices.ContainsFunc(list, func(x invariants.Domain) bool { return x.Host == d.Host && x.Level == d.Level })
		list = append(list, *d)
	}
	return list, twins
}

// Under S4 the invariants fail, so both checkers must also agree on when.
func TestIncrementalDomainsAgainstOracle(t *testing.T) {
	basic, _ := properties.Lookup("basic")
	campaign, compared, failures := properties.Campaign{Protocol: basic, Seed: 1}, 0, 0
	for number := range int64(1500) {
		s, reading := campaign.Case(number).Scenario, []model.Reading{"", model.S4}[number%2]
		s.Psi = cmp.Or(s.Psi, 2)
		var (
			serial reduce.Serial
			v      invariants.Verdict
			o      = oracle{scenario: s}
		)
		serial.Reset(s, s.Span(), reading, &v)
		o.tree.Reset(s, s.Span())
		for i := range int32(len(s.Requests)) {
			for _, e := range serial.Serve(i) {
				o.observe(e, reading == model.S4)
			}
			want, twins := o.list()
			if o.holds() == v.Failed() {
				t.Fatalf("run %d, request %d: the oracle says %t, the checker %v", number, i, o.holds(), v.Violations)
			} else if v.Failed() {
				failures++
			}
			if v.Failed() || twins {
				break
			}
			if compared += len(want); fmt.Sprint(want) != fmt.Sprint(serial.Structure.Domains()) {
				t.Fatalf("run %d, request %d:\nwant %v\n got %v", number, i, want, serial.Structure.Domains())
			}
		}
	}
	if compared < 10_000 || failures < 20 {
		t.Errorf("only %d domains and %d failures were compared", compared, failures)
	}
}
