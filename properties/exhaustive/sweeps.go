package exhaustive

import (
	"iter"

	"example.com/turnstile/model"
	"example.com/turnstile/properties/controller"
	"example.com/turnstile/properties/election"
	"example.com/turnstile/properties/trial"
)

// Sweeps lists the sweeps. docs/explorer.md has their counts.
var Sweeps = []*Sweep{
	{"trees", "the basic controller on every tree of up to 5 nodes, with every 3 requests", scenarios(smallTrees(5), 3, basicSettings)},
	{"paths", "the basic controller on paths of 10 and 11 nodes, which reach level 2, with every 2 requests", scenarios([][]model.NodeID{path(10), path(11)}, 2, pathSettings)},
	{"iterations", "the iterated, adaptive and trivial controllers on every tree of up to 4 nodes, with every 3 requests", scenarios(smallTrees(4), 3, iterationSettings)},
	{"mega-merger-4", "Mega-Merger on every connected graph of up to 4 nodes, in every order of weights and of ids", elections(election.MegaMerger, 1, 4, byWeights|byIDs)},
	{"mega-merger-5", "Mega-Merger on every connected graph of 5 nodes, in every order of weights", elections(election.MegaMerger, 5, 5, byWeights)},
	{"yo-yo-4", "Yo-Yo on every connected graph of up to 4 nodes, in every order of weights and of ids", elections(election.YoYo, 1, 4, byWeights|byIDs)},
	{"yo-yo-5", "Yo-Yo on every connected graph of 5 nodes, in every order of ids", elections(election.YoYo, 5, 5, byIDs)},
}

func elections(p *trial.Protocol, least, most int, by orders) iter.Seq[Case] {
	return func(yield func(Case) bool) {
		for n := least; n <= most; n++ {
			for g := range graphs(n, by) {
				if !yield(Case{Protocol: p, Run: &model.Run{Graph: g}}) {
					return
				}
			}
		}
	}
}

func smallTrees(most int) (all [][]model.NodeID) {
	for n := 1; n <= most; n++ {
		all = append(all, trees(n)...)
	}
	return all
}

func scenarios(trees [][]model.NodeID, requests int, settings func(nodes model.NodeID) []setting) iter.Seq[Case] {
	return func(yield func(Case) bool) {
		protocols := map[model.Controller]*trial.Protocol{}
		for _, kind := range model.Controllers {
			protocols[kind] = controller.Protocol(kind)
		}
		for _, tree := range trees {
			for _, s := range settings(model.NodeID(len(tree))) {
				for racing := range workloads(tree, requests) {
					if !yield(Case{protocols[s.kind], &model.Run{Scenario: s.scenario(tree, racing)}, len(s.warm)}) {
						return
					}
				}
			}
		}
	}
}

// basicSettings lets the root run out at each of the three requests, or not at all. With phi = 2 a
// warm-up leaves a permit at its node.
func basicSettings(nodes model.NodeID) (list []setting) {
	for m := range int64(4) {
		list = append(list, setting{model.Basic, 1, m, nil})
	}
	for v := range nodes {
		for _, m := range []int64{2, 4, 6} {
			list = append(list, setting{model.Basic, 2, m, []model.NodeID{v}})
		}
	}
	return list
}

// pathSettings counts M in packages of level 0. A request takes 1, 2 or 4 of them from the root, and
// a warm-up far enough down leaves fillers.
func pathSettings(nodes model.NodeID) (list []setting) {
	for phi := int64(1); phi <= 2; phi++ {
		for _, packages := range []int64{4, 5, 6, 8, 12} {
			list = append(list, setting{model.Basic, phi, phi * packages, nil})
			for v := range nodes {
				list = append(list, setting{model.Basic, phi, phi * packages, []model.NodeID{v}})
			}
		}
	}
	return list
}

// iterationSettings has W = 0, so that every controller but the trivial one changes over before it rejects.
func iterationSettings(nodes model.NodeID) (list []setting) {
	for m := int64(1); m <= 3; m++ {
		list = append(list, setting{model.Trivial, 1, m, nil})
	}
	for _, kind := range []model.Controller{model.Iterated, model.Adaptive} {
		for m := int64(2); m <= 4; m++ {
			list = append(list, setting{kind, 2, m, nil}, setting{kind, 2, m, []model.NodeID{nodes - 1}})
		}
	}
	return list
}
