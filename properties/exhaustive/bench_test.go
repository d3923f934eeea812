package exhaustive

import "testing"

func benchmark(b *testing.B, c Case) {
	for b.Loop() {
		o, err := Explore(b.Context(), c)
		if err != nil || !o.Complete() {
			b.Fatal(err, o.Failure)
		}
		b.ReportMetric(float64(o.States), "states")
		b.ReportMetric(float64(o.Steps), "steps")
		b.ReportMetric(float64(o.Finals), "finals")
	}
}

func BenchmarkK6(b *testing.B)       { benchmark(b, K6()) }
func BenchmarkPetersen(b *testing.B) { benchmark(b, Petersen()) }
