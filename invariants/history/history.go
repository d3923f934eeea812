// Package history checks the recorded history of an (M,W)-controller, written in any language,
// against Section 2.2 of Korman and Kutten. A history has one JSON object on each line:
//
//	{"M": 1, "W": 0}
//	{"id": 1, "event": "request"}
//	{"id": 2, "event": "request"}
//	{"id": 2, "event": "rejected"}
//	{"id": 1, "event": "granted"}
//
// Histories need be serializable, not linearizable: a grant may follow a reject (erratum D3). So
// counting decides them, in one pass and with no search for an order. Memory follows the requests
// that are open at once, and not those that have been answered.
//
// It imports model, invariants and fastjson.
package history

import (
	"bufio"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/turnstile/invariants"
	"example.com/turnstile/model"
)

// Version is the version of the format.
const Version = 1

// Input past these limits is refused.
const (
	// MaxLine and MaxID are in bytes.
	MaxLine = 1 << 20
	MaxID   = 256
	// MaxOpen is how many requests may wait for an answer at once.
	MaxOpen = 5_000_000
)

// Result describes a history, up to its first violation if it has one.
type Result struct {
	M        int64 `json:"M"`
	W        int64 `json:"W"`
	Requests int64 `json:"requests"`
	Granted  int64 `json:"granted"`
	Rejected int64 `json:"rejected"`
	Void     int64 `json:"void"`
	// Line is the line of the violation, counting from 1.
	Line int64 `json:"line,omitempty"`
	// Verdict has at most one violation.
	Verdict invariants.Verdict `json:"-"`
}

func (r *Result) String() string {
	return fmt.Sprintf("M = %d, W = %d\n%s: %d granted, %d rejected, %d void\n", r.M, r.W, model.Plural(r.Requests, "request"), r.Granted, r.Rejected, r.Void)
}

// Check reads a history to its end, or to its first violation. An error means that the input is no
// history, and names the line.
func Check(in io.Reader) (*Result, error) {
	c := checker{Result: new(Result), ids: newIDs(), shapes: shapes{known: map[string]meaning{}}}
	lines := bufio.NewScanner(transform.NewReader(in, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(make([]byte, 1<<16), MaxLine+len("\r\n"))
	for !c.Verdict.Failed() && lines.Scan() {
		c.line++
		if err := c.read(lines.Bytes()); err != nil && lines.Err() == nil { // a failed read leaves half a line
			return nil, fmt.Errorf("line %d: %w", c.line, err)
		}
	}
	switch err := lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return nil, fmt.Errorf("line %d: longer than the limit of %d bytes", c.line+1, MaxLine)
	case err != nil:
		return nil, err
	case !c.started:
		return nil, errors.New("the history is empty: it must begin with a header such as " + sampleHeader)
	case !c.Verdict.Failed():
		c.finish()
	}
	return c.Result, nil
}

type checker struct {
	*Result
	parser      parser
	shapes      shapes
	started     bool
	ids         *ids
	line        int64
	firstReject int64 // its line
}

func (c *checker) read(line []byte) error {
	if id, answer, ok := c.shapes.recall(line); ok {
		return c.take(id, answer)
	}
	p := &c.parser
	blank, err := p.parse(line)
	if err != nil || blank {
		return err
	}
	if !c.started {
		c.M, c.W, err = p.header()
		c.started = true
		return err
	}
	id, answer, err := p.event()
	if err != nil {
		return err
	}
	if id.text == "" {
		c.shapes.learn(line, p.writtenID(), answer)
	}
	return c.take(id, answer)
}

func (c *checker) take(id id, answer model.Answer) error {
	if answer == model.Unanswered {
		c.Requests++
		return c.ids.request(id, c.line)
	}
	if !c.ids.answer(id, answer, c.line) {
		c.fail(invariants.Answered, c.line, "request %s is %s, but %s", id, answer, c.ids.whyNotOpen(id))
		return nil
	}
	switch answer {
	case model.Granted:
		if c.Granted++; c.Granted > c.M {
			c.fail(invariants.Safety, c.line, "request %s is grant number %d, but M is %d", id, c.Granted, c.M)
		}
	case model.Rejected:
		if c.Rejected++; c.Rejected == 1 {
			c.firstReject = c.line
		}
	default:
		c.Void++
	}
	return nil
}

// finish makes the checks that later lines could still have satisfied.
func (c *checker) finish() {
	if u := c.ids.oldestOpen(); u != nil {
		c.fail(invariants.Answered, u.line, "request %s is never answered; the history ends with %d open", u.id, c.ids.open)
	} else if c.Rejected > 0 && c.Granted < c.M-c.W {
		c.fail(invariants.Liveness, c.firstReject, "a request is rejected, so at least M - W = %d must be granted, but the history ends with %d granted", c.M-c.W, c.Granted)
	}
}

func (c *checker) fail(claim *invariants.Claim, line int64, format string, args ...any) {
	c.Line = line
	c.Verdict.Fail(claim, "line %d: %s", line, fmt.Sprintf(format, args...))
}
