package history_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/anishathalye/porcupine"

	"example.com/turnstile/invariants/history"
	"example.com/turnstile/model"
)

// counter is the sequential controller as a bounded counter. Its state is the number of grants.
func counter(m, w int64) porcupine.Model {
	return porcupine.Model{
		Init: func() any { return int64(0) },
		Step: func(state, _, answer any) (bool, any) {
			granted := state.(int64)
			if answer == model.Granted {
				return granted < m, granted + 1
			}
			return answer == model.Void || granted >= m-w, granted
		},
	}
}

// record answers clients in random order, and each asks again at once. It returns the same
// operations for both checkers. decide gives the answers, in the order of their lines.
func record(r *rand.Rand, m, w int64, operations, clients int, decide func(answered int) model.Answer) ([]byte, []porcupine.Operation) {
	var (
		s      = &model.Scenario{M: m}
		events []model.Event
		ops    []porcupine.Operation
		open   = slices.Repeat([]int{-1}, clients)
	)
	for answered := 0; answered < operations; {
		c := r.IntN(clients)
		if i := open[c]; i >= 0 {
			a := decide(answered)
			events = append(events, model.Event{What: model.What{Kind: model.Answered, Answer: a}, Request: int32(i)})
			ops[i].Output, ops[i].Return, open[c] = a, int64(len(events)), -1
			answered++
		}
		if len(ops) < operations {
			open[c] = len(ops)
			events = append(events, model.Event{What: model.What{Kind: model.Arrived}, Request: int32(len(ops))})
			ops, s.Requests = append(ops, porcupine.Operation{ClientId: c, Call: int64(len(events))}), append(s.Requests, model.Request{At: model.NodeID(c)})
		}
	}
	return history.Encode(s, w, events), ops
}

func valid(t testing.TB, text []byte) bool {
	r, err := history.Check(bytes.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return !r.Verdict.Failed()
}

// Porcupine decides linearizability. If rejects are taken never to return, it may put them after
// every grant, and so decides the same question as Check.
func TestPorcupineAgrees(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	var invalid, linearizable, onlySerializable int
	for range 3000 {
		m, w := r.Int64N(7), r.Int64N(3)
		text, ops := record(r, m, w, 1+r.IntN(8), 1+r.IntN(4), func(int) model.Answer {
			return []model.Answer{model.Granted, model.Granted, model.Granted, model.Rejected, model.Void}[r.IntN(5)]
		})
		strict := porcupine.CheckOperations(counter(m, w), ops)
		for i := range ops {
			if ops[i].Output == model.Rejected {
				ops[i].Return = int64(2*len(ops) + 1)
			}
		}
		switch got, want := valid(t, text), porcupine.CheckOperations(counter(m, w), ops); {
		case got != want:
			t.Fatalf("Check says %t and Porcupine %t of\n%s", got, want, text)
		case strict:
			linearizable++
		case got:
			onlySerializable++
		default:
			invalid++
		}
	}
	if min(invalid, linearizable, onlySerializable) < 50 {
		t.Errorf("too few of a kind: %d invalid, %d linearizable, %d only serializable", invalid, linearizable, onlySerializable)
	}
}

func grantFirst(grants int) func(int) model.Answer {
	return func(answered int) model.Answer {
		if answered < grants {
			return model.Granted
		}
		return model.Rejected
	}
}

// oneGrantTooMany makes a search try every order of the grants before it gives up.
func oneGrantTooMany() (porcupine.Model, []byte, []porcupine.Operation) {
	text, ops := record(rand.New(rand.NewPCG(1, 1)), 900, 0, 1000, 16, grantFirst(901))
	return counter(900, 0), text, ops
}

func TestOneGrantTooMany(t *testing.T) {
	_, text, _ := oneGrantTooMany()
	if r, err := history.Check(bytes.NewReader(text)); err != nil || !r.Verdict.Breaks("safety") || r.Granted != 901 {
		t.Error(r, err)
	}
}

// A valid history of 100,000 operations at 100 nodes. Turnstile parses its text; Porcupine is given
// the operations ready made.
func BenchmarkHistory(b *testing.B) {
	const m = 90_000
	text, ops := record(rand.New(rand.NewPCG(1, 1)), m, 0, 100_000, 100, grantFirst(m))
	b.Run("turnstile", func(b *testing.B) {
		for b.Loop() {
			if !valid(b, text) {
				b.Fatal("a valid history is refused")
			}
		}
	})
	b.Run("porcupine", func(b *testing.B) {
		for b.Loop() {
			if got := porcupine.CheckOperationsTimeout(counter(m, 0), ops, time.Minute); got != porcupine.Ok {
				b.Fatal(got)
			}
		}
	})
}

// The metric "verdicts" is 0 where the checker gave up after ten seconds.
func BenchmarkInvalidHistory(b *testing.B) {
	spec, text, ops := oneGrantTooMany()
	measure := func(name string, refuses func() bool) {
		b.Run(name, func(b *testing.B) {
			var verdicts float64
			for b.Loop() {
				if refuses() {
					verdicts++
				}
			}
			b.ReportMetric(verdicts/float64(b.N), "verdicts/op")
		})
	}
	measure("turnstile", func() bool { return !valid(b, text) })
	measure("porcupine", func() bool { return porcupine.CheckOperationsTimeout(spec, ops, 10*time.Second) == porcupine.Illegal })
}
