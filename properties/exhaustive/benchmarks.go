package exhaustive

import (
	"example.com/turnstile/model"
	"example.com/turnstile/properties/election"
)

// K6 is Mega-Merger on the complete graph of six nodes, with the weights of the benchmark.
func K6() Case {
	return Case{Protocol: election.MegaMerger, Run: &model.Run{Graph: weighed(6, []pair{
		{0, 1}, {2, 3}, {4, 5}, {1, 2}, {3, 4}, {0, 5}, {0, 2}, {1, 3}, {2, 4}, {3, 5}, {0, 4}, {1, 5}, {0, 3}, {1, 4}, {2, 5}})}}
}

// Petersen is Mega-Merger on the Petersen graph, with the weights of the benchmark.
func Petersen() Case {
	return Case{Protocol: election.MegaMerger, Run: &model.Run{Graph: weighed(10, []pair{
		{0, 5}, {1, 6}, {2, 7}, {3, 8}, {4, 9}, {0, 1}, {2, 3}, {5, 7}, {6, 8}, {1, 2}, {3, 4}, {7, 9}, {5, 8}, {6, 9}, {0, 4}})}}
}
