package election

import (
	"math"
	"math/rand/v2"
	"testing"

	"example.com/turnstile/dist/network"
	"example.com/turnstile/dist/ports"
	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
	"example.com/turnstile/properties/trial"
)

// The first delivery sends so many messages that they outgrow the batch drawn for it.
func TestLookaheadPicksUniformly(t *testing.T) {
	const nodes, rounds = 10, 5000
	var (
		net    network.Net[model.Act]
		act    model.Act
		picked [nodes]float64
		table  ports.Table
	)
	table.Reset(nodes, nil)
	for seed := range uint64(rounds) {
		net.Reset(nodes, func(out *network.Net[model.Act], e *network.Envelope[model.Act]) {
			if e.From != model.Environment {
				picked[e.To]++
				return
			}
			for v := range model.NodeID(nodes) {
				out.Send(network.Link(v), v, &act)
			}
		}, network.Options{})
		net.Post(0, 0, &act)
		l := lookahead[model.Act]{Net: &net, random: rand.New(rand.NewPCG(seed, 1)), table: &table}
		l.Drain(3)
	}
	for v, count := range picked {
		if mean := 2.0 * rounds / nodes; math.Abs(count-mean) > 4*math.Sqrt(mean) {
			t.Errorf("node %d was picked %v times, against a mean of %v", v, count, mean)
		}
	}
}

func TestALargeRunIsTheSameWhenRecorded(t *testing.T) {
	run := &model.Run{Graph: Sparse(lookaheadPorts/8, 1), Schedule: model.Schedule{Seed: 5}}
	var v invariants.Verdict
	for _, p := range []*trial.Protocol{MegaMerger, YoYo} {
		plain := trial.Execute(p.New(), run, trial.Options{Sampled: true}, &v)
		if v.Failed() {
			t.Fatal(v.Violations)
		}
		if recorded := trial.Execute(p.New(), run, trial.Options{Sampled: true, Record: true}, &v); recorded.Messages() != plain.Messages() {
			t.Errorf("%s: %d messages, and %d when recorded", p.Name, plain.Messages(), recorded.Messages())
		}
	}
}
