package history

import (
	"math/rand/v2"
	"regexp"
	"testing"
)

func TestARecalledLineMeansWhatTheParserSays(t *testing.T) {
	templates := []string{
		`{"id": #, "event": "request"}`, `{"at": #, "id": "#", "event": "void", "t": #.#}`, `{"id": #.#, "event": "void"}`,
		`{"id": #e#, "event": "granted"}`, `{"id": -#, "event": "granted"}`, `{"id": "a#", "at": #, "event": "granted"}`,
		`{"id": "#-#", "event": "rejected"}`, `{"id": #, "event": "v\u00#fid"}`, `{"#": {"id": #}, "ID": #, "event": "rejected"}`,
	}
	numbers := []string{"0", "1", "6", "7", "07", "00", "70", "999999999999999999", "1000000000000000000", "18446744073709551623"}
	r, hole := rand.New(rand.NewPCG(1, 1)), regexp.MustCompile("#")
	var p parser
	s, recalled := shapes{known: map[string]meaning{}}, 0
	for range 20_000 {
		line := []byte(hole.ReplaceAllStringFunc(templates[r.IntN(len(templates))], func(string) string { return numbers[r.IntN(len(numbers))] }))
		if _, err := p.parse(line); err != nil {
			t.Fatal(err)
		}
		want, answer, err := p.event()
		if x, a, ok := s.recall(line); ok {
			if recalled++; err != nil || x != want || a != answer {
				t.Fatalf("%s is recalled as %v, %v, but parsed as %v, %v, %v", line, x, a, want, answer, err)
			}
		} else if err == nil {
			s.learn(line, p.writtenID(), answer)
		}
	}
	if recalled < 2000 {
		t.Errorf("only %d lines were recalled", recalled)
	}
}
