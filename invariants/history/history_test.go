package history_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"example.com/turnstile/invariants/history"
)

func ExampleCheck() {
	result, err := history.Check(strings.NewReader(`{"M": 1, "W": 0}
{"id": 1, "event": "request"}
{"id": 2, "event": "request"}
{"id": 2, "event": "granted"}
{"id": 1, "event": "granted"}`))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Verdict.Violations[0])
	// Output: safety (Lemma 3.2): line 5: request 1 is grant number 2, but M is 1
}

// lines spells out a history: "?a" requests a, and "+a", "-a" and "~a" grant, reject and void it.
func lines(m, w int, events string) string {
	var b strings.Builder
	fmt.Fprintf(&b, "{\"M\": %d, \"W\": %d}\n", m, w)
	for e := range strings.FieldsSeq(events) {
		name := map[byte]string{'?': "request", '+': "granted", '-': "rejected", '~': "void"}[e[0]]
		fmt.Fprintf(&b, "{\"id\": %q, \"event\": %q}\n", e[1:], name)
	}
	return b.String()
}

// filler is n void requests, whose ids follow a format and count from 1.
func filler(format string, n int) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, " ?"+format+" ~"+format+" ", i+1, i+1)
	}
	return b.String()
}

func verdict(in io.Reader) string {
	r, err := history.Check(in)
	if err != nil {
		return "bad input: " + err.Error()
	} else if r.Verdict.Failed() {
		return r.Verdict.Violations[0].Claim + ": " + r.Verdict.Violations[0].Message
	}
	return "valid"
}

func TestVerdicts(t *testing.T) {
	const w, head = history.Window, `{"M": 5, "W": 5}` + "\n"
	for _, c := range []struct{ text, want string }{
		{lines(0, 0, ""), "valid"},
		{lines(2, 0, "?a +a ?b -b ?c +c"), "valid"}, // a grant after a reject
		{lines(3, 2, "?a +a ?b -b"), "valid"},
		{lines(1, 0, "?a ~a ?b +b"), "valid"},
		{lines(1, 0, "?a ?b +a +b") + "not read", `safety: line 5: request "b" is grant number 2, but M is 1`},
		{lines(3, 1, "?a +a ?b -b ?c -c"), "liveness: line 5: a request is rejected, so at least M - W = 2 must be granted, but the history ends with 1 granted"},
		{lines(3, 0, "?a ?b ?c ?d -a"), `answered: line 3: request "b" is never answered; the history ends with 3 open`},
		{lines(3, 0, "?a +a -a"), `answered: line 4: request "a" is rejected, but it was already granted on line 3`},
		{lines(3, 0, "+a ?a"), `answered: line 2: request "a" is granted, but no earlier line requests it`},

		// What is remembered of an id, and for how long.
		{lines(3, 0, "?a +a"+filler("x%d", w)+"+a"), "it was never requested, or already answered"},
		{lines(3, 0, filler("%d", 2*w)+"+1"), "but it was already answered"},
		{lines(3, 0, "?a"+filler("x%d", 2*w)+"?a"), `id "a" is on line 2 already`},
		{lines(3, 0, "?a +a"+filler("x%d", w-1)+"?a +a"), `id "a" is on line 3 already`},
		{lines(3, 0, "?a +a"+filler("x%d", w)+"?a +a"), "valid"},
		{lines(9, 0, "?5 ?7 ?6 ?3 ?4 +3 +4 +5 +6 +7"+filler("x%d", w)+"?7"), `id 7 has been used already`},
		{lines(9, 0, "?5 ?7 ?6 ?3 ?4 +3 +4 +5 +6 +7"+filler("x%d", w)+"?3"), `id 3 has been used already`},
		{lines(9, 0, "?5 ?7 +5 +7 ?05 +05"+filler("x%d", w)+"?6 +6 ?4 +4"), "valid"},

		// Numbers that want one place in the table.
		{lines(9, 0, fmt.Sprintf("?1 ?%d +1 +%[1]d", 1+2*w)+filler("x%d", w-1)+fmt.Sprintf("?%d", 1+2*w)), "is on line 5 already"},
		{lines(9, 0, fmt.Sprintf("?%d ?1 +%[1]d", 1+2*w)+filler("x%d", w)), "line 3: request 1 is never answered"},

		{"", "bad input: the history is empty"},
		{"My run\n" + head, `bad input: line 1: each line must be one JSON object, but "My run" is not`},
		{"\n" + `{"id": 1, "event": "request"}`, "bad input: line 2: the history must begin with a header"},
		{`{"M": 1, "W": 0, "id": 1, "event": "request"}`, "bad input: line 1: the header is an event too"},
		{`{"M": 1.5, "W": 0}`, "bad input: line 1: M is 1.5"},
		{`{"M": 1, "W": -1}`, "bad input: line 1: W is -1"},
		{`{"M": 1, "W": 0, "version": 2}`, "bad input: line 1: version is 2"},
		{strings.ReplaceAll(lines(1, 0, "?a +a"), "\n", "\r"), "lines end with CR alone"},
		{head + head, "bad input: line 2: a second header"},
		{head + `[1]`, "bad input: line 2: each line must be one JSON object"},
		{head + `{"id": 1, "event": "req`, "unexpected end of JSON input"},
		{head + `{"id": 1}`, `bad input: line 2: the field "event" is missing`},
		{head + `{"event": "void"}`, `bad input: line 2: the field "id" is missing`},
		{head + `{"id": 1, "event": "ok"}`, `bad input: line 2: event is "ok"`},
		{head + `{"id": 1, "ID": 2, "event": "void"}`, `bad input: line 2: the field "id" is there twice`},
		{head + `{"id": 1.5, "event": "void"}`, "bad input: line 2: id is 1.5"},
		{head + `{"id": null, "event": "void"}`, "bad input: line 2: id is null"},
		{lines(1, 0, "?"+strings.Repeat("a", history.MaxID+1)), "a string of 1 to 256 bytes"},
		{head + `{"a":` + strings.Repeat("[", 5000) + strings.Repeat("]", 5000) + "}", "nested too deep"},
		{head + strings.Repeat(" ", 2*history.MaxLine), "bad input: line 2: longer than the limit"},
		{head + `{"id": 18446744073709551615, "event": "request"}` + "\n" + `{"id": 18446744073709551614, "event": "void"}`, "no earlier line requests it"},
	} {
		if got := verdict(strings.NewReader(c.text)); !strings.Contains(got, c.want) || (got == "valid") != (c.want == "valid") {
			t.Errorf("%.200s\ngot  %s\nwant %s", c.text, got, c.want)
		}
	}
}

func TestFailedReadIsNoVerdict(t *testing.T) {
	for _, text := range []string{lines(1, 0, "?a"), lines(1, 0, "?a") + `{"id"`} {
		if got := verdict(io.MultiReader(strings.NewReader(text), iotest.ErrReader(errors.New("broken")))); got != "bad input: broken" {
			t.Error(got)
		}
	}
}

func sample(t testing.TB, name string) string {
	text, err := os.ReadFile("../../testdata/histories/" + name + ".jsonl")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestAsPeopleSaveIt(t *testing.T) {
	clean := sample(t, "valid")
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"clean":         clean,
		"BOM and CRLF":  "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"UTF-16":        utf16,
		"blank lines":   "\n" + strings.ReplaceAll(clean, "\n", " \n\t\n"),
		"no last break": strings.TrimSpace(clean),
		"upper case":    strings.ToUpper(clean),
		"lower case":    strings.ToLower(clean),
		"decimals":      regexp.MustCompile(`(\d),`).ReplaceAllString(clean, "$1.0,"),
		"a quoted id":   strings.Replace(clean, `"id": 1`, `"id": "1"`, 1),
		"a quoted M":    strings.Replace(clean, `"M": 3`, `"M": "3"`, 1),
		"more fields":   strings.ReplaceAll(clean, "}", `, "log": {"id": [1, "}"]}}`),
	} {
		got, err := history.Check(strings.NewReader(text))
		if diff := cmp.Diff(&history.Result{M: 3, W: 1, Requests: 4, Granted: 2, Rejected: 1, Void: 1}, got); diff != "" {
			t.Error(name, err, diff)
		}
	}
}

// The ids are scattered, so that no range covers them.
func TestMemoryDoesNotGrow(t *testing.T) {
	const batch = 10_000
	in, out := io.Pipe()
	var heap []int64
	go func() {
		defer out.Close()
		io.WriteString(out, lines(1e9, 0, ""))
		var text []byte
		for i := range 20 * batch {
			text = fmt.Appendf(text, "{\"id\":%d,\"event\":\"request\"}\n{\"id\":%[1]d,\"event\":\"granted\"}\n", 7919*i)
			if (i+1)%batch == 0 {
				out.Write(text)
				var m runtime.MemStats
				runtime.GC()
				runtime.ReadMemStats(&m)
				text, heap = text[:0], append(heap, int64(m.HeapAlloc))
			}
		}
	}()
	r, err := history.Check(in)
	if err != nil || r.Verdict.Failed() || r.Granted != 20*batch {
		t.Fatal(r, err)
	}
	if growth := heap[19] - heap[4]; growth > 4*15*batch {
		t.Errorf("the heap grew by %d bytes over %d answers", growth, 15*batch)
	}
}

func FuzzCheck(f *testing.F) {
	f.Add([]byte(sample(f, "valid")))
	f.Add([]byte(sample(f, "invalid")))
	f.Add([]byte("\ufeff{\"m\":1e1,\"w\":0,\"version\":1}\r\n\n{\"id\":-1.0,\"event\":\"\\u0076oid\",\"x\":[{}]}"))
	f.Fuzz(func(t *testing.T, text []byte) {
		r, err := history.Check(bytes.NewReader(text))
		if err != nil {
			if !regexp.MustCompile(`^(line \d+: |the history is empty)`).MatchString(err.Error()) {
				t.Errorf("the error names no line: %v", err)
			}
		} else if r.Verdict.Failed() {
			if r.Line < 2 || r.Line > 1+int64(bytes.Count(text, []byte("\n"))) {
				t.Errorf("a violation on line %d", r.Line)
			}
		} else if r.Granted > r.M || r.Rejected > 0 && r.Granted < r.M-r.W || r.Granted+r.Rejected+r.Void != r.Requests {
			t.Errorf("accepted: %s", r)
		}
	})
}
