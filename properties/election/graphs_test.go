package election

import (
	"encoding/csv"
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
	"example.com/turnstile/model/graphfile"
	"example.com/turnstile/properties/trial"
)

var seeds = flag.Uint64("seeds", 1, "elections per protocol on each public network")

func TestPublicNetworks(t *testing.T) {
	const dir = "../../../shared/graphs"
	manifest, err := os.Open(filepath.Join(dir, "MANIFEST.tsv"))
	if err != nil {
		t.Skip("the public networks are not here")
	}
	defer manifest.Close()
	table := csv.NewReader(manifest)
	table.Comma = '\t'
	rows, err := table.ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range rows[1:] {
		field := func(name string) string { return row[slices.Index(rows[0], name)] }
		weight := map[string]string{"flights-airport.csv": "count", "germany50.json": "dist"}[field("file")]
		file, err := graphfile.Load(filepath.Join(dir, field("file")), weight)
		if err != nil {
			t.Fatal(err)
		}
		want := fmt.Sprint([]string{field("nodes"), field("edges"), field("components"), field("components")})
		wantWeight, _ := strconv.ParseFloat(field("msf_weight"), 64)
		for _, p := range []*trial.Protocol{MegaMerger, YoYo} {
			for seed := range *seeds {
				var v invariants.Verdict
				subject := p.New()
				trial.Execute(subject, &model.Run{Graph: file.Graph, Schedule: model.Schedule{Seed: seed}}, trial.Options{}, &v)
				r := subject.Result().(*Result)
				if got := fmt.Sprint([]int{r.Nodes, r.Edges, r.Components, len(r.Leaders)}); got != want || v.Failed() {
					t.Errorf("%s, %s, seed %d: %s, want %s; %v", field("file"), p.Name, seed, got, want, v.Violations)
				}
				if got, _ := r.Weight.Float64(); p == MegaMerger && math.Abs(got-wantWeight) > 1e-6 {
					t.Errorf("%s, seed %d: weight %v, want %v", field("file"), seed, got, wantWeight)
				}
			}
		}
	}
}
