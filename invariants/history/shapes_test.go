package history

import (
	"math/rand/v2"
	"regexp"
	"strings"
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

func TestShapesAreGivenUpOnFreeText(t *testing.T) {
	s := shapes{known: map[string]meaning{}}
	line := func(i int) []byte {
		return []byte(`{"id": 7, "event": "void", "note": "` + strings.Repeat("a", i) + `"}`)
	}
	for i := range mostShapes + 2 {
		s.learn(line(i), []byte("7"), 0)
		if _, _, ok := s.recall(line(i)); ok != (i < mostShapes) {
			t.Fatalf("after %d shapes, the latest is recalled: %t", i+1, ok)
		}
	}
}
