package history

import (
	"bytes"
	"slices"

	"example.com/turnstile/model"
)

// A program writes its lines from a few templates. Two lines that differ only in their numbers have
// the same fields and the same event, so each such shape need be parsed only once.

const mostShapes, longestShape = 256, 512

type shapes struct {
	known map[string]meaning // nil once there are too many, as lines with free text would be read twice
	// Of the latest line: its bytes, with one digit for each run of digits, and the values of the runs.
	shape []byte
	runs  []int64
}

type meaning struct {
	answer model.Answer
	id     int // which run it is
}

// trace finds the shape of a line. A run that readID would not take for a number gets another digit.
func (s *shapes) trace(line []byte) {
	shape, runs := s.shape[:0], s.runs[:0]
	for i := 0; i < len(line); {
		start := i
		for i < len(line) && line[i]-'0' > 9 {
			i++
		}
		if shape, start = append(shape, line[start:i]...), i; i == len(line) {
			break
		}
		value := int64(0)
		for ; i < len(line) && line[i]-'0' <= 9; i++ {
			value = 10*value + int64(line[i]-'0')
		}
		switch digits := i - start; {
		case digits > 1 && line[start] == '0':
			shape, runs = append(shape, '0'), append(runs, -1)
		case digits > mostDigits:
			shape, runs = append(shape, '9'), append(runs, -1)
		default:
			shape, runs = append(shape, '1'), append(runs, value)
		}
	}
	s.shape, s.runs = shape, runs
}

// recall gives the event of a line whose shape has been learned.
func (s *shapes) recall(line []byte) (x id, a model.Answer, ok bool) {
	if len(s.known) == 0 || len(line) > longestShape {
		return x, a, false
	}
	s.trace(line)
	m, ok := s.known[string(s.shape)]
	if ok {
		x.number = s.runs[m.id]
	}
	return x, m.answer, ok
}

// learn takes a line that has been parsed, and its id as written. Digits mean something else in an
// escape, and an id must be the one run with its value.
func (s *shapes) learn(line, written []byte, a model.Answer) {
	if s.known == nil || len(line) > longestShape || bytes.ContainsFunc(written, notDigit) || bytes.IndexByte(line, '\\') >= 0 {
		return
	}
	s.trace(line)
	x := readID(written)
	if i := slices.Index(s.runs, x.number); x.text == "" && !slices.Contains(s.runs[i+1:], x.number) {
		s.known[string(s.shape)] = meaning{a, i}
	}
	if len(s.known) > mostShapes {
		s.known = nil
	}
}

func notDigit(r rune) bool { return r < '0' || r > '9' }
