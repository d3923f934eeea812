package history

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/valyala/fastjson"

	"example.com/turnstile/model"
)

const sampleHeader = `{"M": 10, "W": 2}`

// The fields that mean something. A line may have any others.
const (
	fieldID = iota
	fieldEvent
	fieldM
	fieldW
	fieldVersion
)

var fieldNames = [...]string{"id", "event", "M", "W", "version"}

// eventNames is by answer; a request has none yet.
var eventNames = [...]string{model.Unanswered: "request", model.Granted: "granted", model.Rejected: "rejected", model.Void: "void"}

// parser holds one line at a time.
type parser struct {
	json   fastjson.Parser
	fields [len(fieldNames)]*fastjson.Value
	text   []byte
}

func (p *parser) parse(line []byte) (blank bool, err error) {
	if line = bytes.TrimSpace(line); len(line) == 0 {
		return true, nil
	}
	value, err := p.json.ParseBytes(line)
	if err != nil || value.Type() != fastjson.TypeObject {
		return false, notAnObject(line)
	}
	clear(p.fields[:])
	value.GetObject().Visit(func(key []byte, v *fastjson.Value) {
		if i := lookUp(fieldNames[:], key); i >= 0 && p.fields[i] != nil {
			err = fmt.Errorf("the field %q is there twice", fieldNames[i])
		} else if i >= 0 {
			p.fields[i] = v
		}
	})
	return false, err
}

// notAnObject asks encoding/json for the reason, as its words are the plainer.
func notAnObject(line []byte) error {
	reason := "another kind of value, or nested too deep"
	if bytes.Contains(line, []byte("}\r{")) {
		reason = "lines end with CR alone; use LF or CRLF"
	} else if err := json.Unmarshal(line, new(json.RawMessage)); err != nil {
		reason = err.Error()
	}
	return fmt.Errorf("each line must be one JSON object, but %.60q is not (%s)", line, reason)
}

// lookUp finds a word in either letter case, or returns -1.
func lookUp(names []string, word []byte) int {
	for i, name := range names {
		if len(word) == len(name) && (string(word) == name || bytes.EqualFold(word, []byte(name))) {
			return i
		}
	}
	return -1
}

func (p *parser) header() (m, w int64, err error) {
	if p.fields[fieldVersion] != nil {
		if version, err := p.whole(fieldVersion); err != nil || version != Version {
			return 0, 0, fmt.Errorf("version is %.40s: this release reads version %d", p.fields[fieldVersion], Version)
		}
	}
	if p.fields[fieldM] == nil || p.fields[fieldW] == nil {
		return 0, 0, errors.New("the history must begin with a header that gives M and W, such as " + sampleHeader)
	} else if lookUp(eventNames[:], p.fields[fieldEvent].GetStringBytes()) >= 0 {
		return 0, 0, errors.New("the header is an event too: put it on a line of its own")
	}
	m, errM := p.whole(fieldM)
	w, errW := p.whole(fieldW)
	return m, w, cmp.Or(errM, errW)
}

func (p *parser) whole(field int) (int64, error) {
	n, ok := model.WholeNumber(p.scalar(p.fields[field]))
	if !ok || n < 0 || n > model.MaxPermits {
		return 0, fmt.Errorf("%s is %.40s: it must be a whole number from 0 to 2^62", fieldNames[field], p.fields[field])
	}
	return n, nil
}

// event returns model.Unanswered for a request.
func (p *parser) event() (x id, a model.Answer, err error) {
	event := p.fields[fieldEvent]
	switch i := lookUp(eventNames[:], bytes.TrimSpace(event.GetStringBytes())); {
	case i >= 0:
		x, err = p.id()
		return x, model.Answer(i), err
	case p.fields[fieldM] != nil && p.fields[fieldW] != nil:
		return x, 0, errors.New("a second header: put each history in a file of its own")
	case event == nil:
		return x, 0, fmt.Errorf(`the field "event" is missing: it is one of %q`, eventNames)
	}
	return x, 0, fmt.Errorf("event is %.40s: use one of %q", event, eventNames)
}

// id is the same for 7, 7.0 and "7".
func (p *parser) id() (id, error) {
	v := p.fields[fieldID]
	if v == nil {
		return id{}, errors.New(`the field "id" is missing`)
	}
	if text := p.scalar(v); len(text) > 0 && len(text) <= MaxID {
		// Digits alone may be too many for an int64, and are an id all the same.
		if x := readID(text); x.text == "" || v.Type() == fastjson.TypeString || strings.Trim(x.text, "0123456789") == "" {
			return x, nil
		} else if n, ok := model.WholeNumber(text); ok {
			return readID(strconv.AppendInt(nil, n, 10)), nil
		}
	}
	return id{}, fmt.Errorf("id is %.40s: it must be a whole number, or a string of 1 to %d bytes", v, MaxID)
}

func (p *parser) writtenID() []byte { return p.scalar(p.fields[fieldID]) }

// scalar is the text of a string or of a number, and otherwise nil.
func (p *parser) scalar(v *fastjson.Value) []byte {
	if v.Type() != fastjson.TypeNumber {
		return v.GetStringBytes()
	}
	p.text = v.MarshalTo(p.text[:0])
	return p.text
}
