package history

import (
	"fmt"
	"strconv"

	"example.com/turnstile/model"
)

// Window is how many of the latest answers are remembered, in order to notice that an id is used again.
const Window = 4096

// id names a request by text or, if text is empty, by number.
type id struct {
	text   string
	number int64
}

const mostDigits = 18

// readID takes up to mostDigits digits with no leading zero for a number.
func readID(text []byte) (x id) {
	for i, digit := range text {
		if digit < '0' || digit > '9' || i == mostDigits || i > 0 && x.number == 0 {
			return id{text: string(text)}
		}
		x.number = 10*x.number + int64(digit-'0')
	}
	return x
}

func (x id) String() string {
	if x.text == "" {
		return strconv.FormatInt(x.number, 10)
	}
	return strconv.Quote(x.text)
}

// ids knows every open request, which is enough to refuse any second answer. To know every id ever
// used would take memory for each, so it keeps what fits in a fixed amount: the latest answers, and
// one unbroken range of numbers, which covers the ids that come from a counter.
type ids struct {
	// The open requests, and those in recent. A number goes to the map only if its place in the table
	// is taken, which spares a counter's ids the hashing.
	texts   map[string]*use
	numbers map[int64]*use
	table   [2 * Window]*use
	recent  [Window]*use // a ring
	spare   *use
	answers int64
	open    int
	// Every number from first up to, but not including, next has been used, and none from end on.
	first, next, end int64
}

// use is the latest line that has an id.
type use struct {
	id     id
	line   int64
	answer model.Answer
}

func newIDs() *ids { return &ids{texts: map[string]*use{}, numbers: map[int64]*use{}} }

func (s *ids) find(x id) *use {
	if x.text != "" {
		return s.texts[x.text]
	} else if u := *s.place(x); u != nil && u.id.number == x.number {
		return u
	} else if x.number < s.end {
		return s.numbers[x.number]
	}
	return nil
}

func (s *ids) place(x id) **use { return &s.table[uint64(x.number)%uint64(len(s.table))] }

func (s *ids) request(x id, line int64) error {
	u := s.find(x)
	switch {
	case u != nil:
		return fmt.Errorf("id %s is on line %d already: give each request its own id", x, u.line)
	case s.counted(x):
		return fmt.Errorf("id %s has been used already: give each request its own id", x)
	case s.open == MaxOpen:
		return fmt.Errorf("more than the limit of %d requests are open at once", MaxOpen)
	}
	if u, s.spare = s.spare, nil; u == nil {
		u = new(use)
	}
	if *u, s.open = (use{id: x, line: line}), s.open+1; x.text != "" {
		s.texts[x.text] = u
		return nil
	}
	if *s.place(x) == nil {
		*s.place(x) = u
	} else {
		s.numbers[x.number] = u
	}
	s.count(x.number)
	return nil
}

// count grows the range by n if it can, and then by the ids that came a little early.
func (s *ids) count(n int64) {
	if s.end == 0 {
		s.first, s.next = n, n
	}
	switch s.end = max(s.end, n+1); n {
	case s.next:
		for s.next++; s.find(id{number: s.next}) != nil; {
			s.next++
		}
	case s.first - 1:
		for s.first--; s.find(id{number: s.first - 1}) != nil; {
			s.first--
		}
	}
}

func (s *ids) counted(x id) bool { return x.text == "" && s.first <= x.number && x.number < s.next }

// answer closes a request. It is false if none with this id is open.
func (s *ids) answer(x id, a model.Answer, line int64) bool {
	u := s.find(x)
	if u == nil || u.answer != model.Unanswered {
		return false
	}
	slot := &s.recent[s.answers%Window]
	switch old := *slot; {
	case old == nil:
	case old.id.text != "":
		delete(s.texts, old.id.text)
	case *s.place(old.id) == old:
		*s.place(old.id) = nil
	default:
		delete(s.numbers, old.id.number)
	}
	u.line, u.answer, s.spare, *slot = line, a, *slot, u
	s.answers, s.open = s.answers+1, s.open-1
	return true
}

// whyNotOpen says as much as is remembered.
func (s *ids) whyNotOpen(x id) string {
	switch u := s.find(x); {
	case u != nil:
		return fmt.Sprintf("it was already %s on line %d", u.answer, u.line)
	case s.counted(x):
		return "it was already answered"
	case s.answers <= Window:
		return "no earlier line requests it"
	}
	return "it was never requested, or already answered"
}

// oldestOpen is nil if every request has been answered.
func (s *ids) oldestOpen() (oldest *use) {
	consider := func(u *use) {
		if u != nil && u.answer == model.Unanswered && (oldest == nil || u.line < oldest.line) {
			oldest = u
		}
	}
	for _, u := range s.texts {
		consider(u)
	}
	for _, u := range s.numbers {
		consider(u)
	}
	for _, u := range &s.table {
		consider(u)
	}
	return oldest
}
