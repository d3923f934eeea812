package model

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// scenarioVersion is the version of the scenario format.
const scenarioVersion = 1

// scenarioFile is a scenario as JSON. R is requestFile, or raw text until an error can name its index.
type scenarioFile[R any] struct {
	Version    *integer    `json:"version"`
	M          *integer    `json:"M"`
	W          *integer    `json:"W"`
	U          *integer    `json:"U,omitempty"`
	Controller Controller  `json:"controller,omitempty"`
	Psi        *integer    `json:"psi,omitempty"`
	Phi        *integer    `json:"phi,omitempty"`
	Parents    []integer   `json:"parents"`
	Edges      [][]integer `json:"edges,omitempty"`
	Requests   []R         `json:"requests"`
}

type requestFile struct {
	Op    string   `json:"op"`
	At    *integer `json:"at"`
	Child *integer `json:"child,omitempty"`
	To    *integer `json:"to,omitempty"`
	Node  *integer `json:"node,omitempty"`
}

// integer is a whole number however it is spelled (1000, 1e3, 1000.0), and never null.
type integer int64

func (n *integer) UnmarshalJSON(text []byte) error {
	x, err := strconv.ParseInt(string(text), 10, 64)
	if err != nil {
		f, _, err := big.ParseFloat(string(text[:min(len(text), 40)]), 10, 256, big.ToNearestEven)
		accuracy := big.Below
		if err == nil && len(text) <= 40 && f.IsInt() {
			x, accuracy = f.Int64()
		}
		if accuracy != big.Exact {
			return &json.UnmarshalTypeError{Value: fmt.Sprintf("%.40s: it takes whole numbers up to 2^62", text), Type: reflect.TypeFor[int64]()}
		}
	}
	*n = integer(x)
	return nil
}

// WholeNumber reads a JSON number as the files of this package do.
func WholeNumber(text []byte) (x int64, ok bool) {
	err := (*integer)(&x).UnmarshalJSON(text)
	return x, err == nil
}

// LoadScenario reads and validates a scenario file.
func LoadScenario(path string) (*Scenario, error) {
	text, err := readText(path)
	if err != nil {
		return nil, err
	}
	s := new(Scenario)
	if err := s.UnmarshalJSON(text); err != nil {
		var head struct{ Protocol string }
		if json.Unmarshal(text, &head) == nil && head.Protocol != "" {
			err = fmt.Errorf("%w; a file that names a protocol is a saved run, for replay", err)
		}
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return s, nil
}

// Save writes s as a scenario file, with [WriteFile].
func (s *Scenario) Save(path string) error {
	text, err := encodeReadably(s)
	if err != nil {
		return err
	}
	return WriteFile(path, text)
}

// UnmarshalJSON reads and validates a scenario.
func (s *Scenario) UnmarshalJSON(text []byte) error {
	var f scenarioFile[json.RawMessage]
	if err := decodeStrict(text, &f); err != nil {
		return err
	}
	switch {
	case f.Version != nil && *f.Version != scenarioVersion:
		return fmt.Errorf("version is %d: this release reads version %d", *f.Version, scenarioVersion)
	case f.M == nil:
		return errors.New("the field M is missing")
	case f.W == nil:
		return errors.New("the field W is missing")
	}
	*s = Scenario{M: int64(*f.M), W: int64(*f.W), Controller: Controller(strings.ToLower(string(f.Controller)))}
	for _, o := range []struct {
		name string
		from *integer
		to   *int64
	}{{"U", f.U, &s.U}, {"psi", f.Psi, &s.Psi}, {"phi", f.Phi, &s.Phi}} {
		if o.from != nil {
			if *o.to = int64(*o.from); *o.to <= 0 {
				return fmt.Errorf("%s is %d: make it positive or leave it out", o.name, *o.to)
			}
		}
	}
	if err := s.readTree(f.Parents, f.Edges); err != nil {
		return err
	}
	if err := s.readRequests(f.Requests); err != nil {
		return err
	}
	return s.Validate()
}

func (s *Scenario) readTree(parents []integer, edges [][]integer) error {
	fits := func(x integer) bool { return x == integer(NodeID(x)) }
	s.Parents = make([]NodeID, len(parents))
	for v, p := range parents {
		if s.Parents[v] = NodeID(p); !fits(p) {
			return fmt.Errorf("parents[%d] is %d: no such node", v, p)
		}
	}
	for i, e := range edges {
		if len(e) != 2 || !fits(e[0]) || !fits(e[1]) {
			return fmt.Errorf("edges[%d] is %v: it must be a pair of nodes", i, e)
		}
		s.Edges = append(s.Edges, [2]NodeID{NodeID(e[0]), NodeID(e[1])})
	}
	return nil
}

// readRequests keeps the file's node ids if they are dense enough to index arrays by. Otherwise
// it numbers the later nodes in order of mention.
func (s *Scenario) readRequests(texts []json.RawMessage) error {
	number := map[integer]NodeID{}
	var later []int64
	node := func(id integer) NodeID {
		if id >= 0 && id < integer(len(s.Parents)) {
			return NodeID(id)
		}
		v, seen := number[id]
		if !seen {
			v = NodeID(len(s.Parents) + len(later))
			number[id], later = v, append(later, int64(id))
		}
		return v
	}
	s.Requests = make([]Request, len(texts))
	for i, text := range texts {
		if err := s.Requests[i].read(text, node); err != nil {
			return fmt.Errorf("request %d: %w", i, err)
		}
	}
	for v := range s.Parents {
		s.ids = append(s.ids, int64(v))
	}
	if s.ids = append(s.ids, later...); len(later) == 0 || slices.Min(later) >= 0 && slices.Max(later) < int64(len(s.Parents)+3*len(texts)) {
		for i := range s.Requests {
			s.Requests[i].Rename(func(v NodeID) NodeID { return NodeID(s.ids[v]) })
		}
		s.ids = nil
	}
	return nil
}

// requestField ties a node field of the file to the request's, which is nil if the op has none.
type requestField struct {
	name string
	file **integer
	node *NodeID
}

func (r *Request) fields(f *requestFile) [4]requestField {
	fields := [4]requestField{{"at", &f.At, &r.At}, {"child", &f.Child, nil}, {"to", &f.To, nil}, {"node", &f.Node, nil}}
	if r.Op == AddInternal {
		fields[1].node = r.Other()
	} else {
		fields[2].node = r.Other()
	}
	if r.Op.Creates() {
		fields[3].node = &r.Node
	}
	return fields
}

func (r *Request) read(text []byte, node func(integer) NodeID) error {
	var f requestFile
	if err := decodeStrict(text, &f); err != nil {
		return err
	}
	op := slices.Index(opNames, strings.ToLower(f.Op))
	if op < 0 {
		return fmt.Errorf("op is %q: use one of %v", f.Op, opNames)
	}
	r.Op = Op(op)
	for _, field := range r.fields(&f) {
		switch id := *field.file; {
		case id == nil && field.node == nil:
		case id == nil:
			return fmt.Errorf("%s needs the field %q", r.Op, field.name)
		case field.node == nil:
			return fmt.Errorf("%s has no field %q", r.Op, field.name)
		case *id < 0 && field.name != "to": // an edge to no node changes nothing
			return fmt.Errorf("%s is %d: node ids are not negative", field.name, *id)
		default:
			*field.node = node(*id)
		}
	}
	return nil
}

// MarshalJSON writes s in the scenario format.
func (s *Scenario) MarshalJSON() ([]byte, error) {
	optional := func(x int64) *integer {
		if x == 0 {
			return nil
		}
		return new(integer(x))
	}
	f := scenarioFile[requestFile]{
		Version: optional(scenarioVersion), M: new(integer(s.M)), W: new(integer(s.W)), U: optional(s.U),
		Controller: s.Controller, Psi: optional(s.Psi), Phi: optional(s.Phi), Requests: make([]requestFile, len(s.Requests)),
	}
	for _, p := range s.Parents {
		f.Parents = append(f.Parents, integer(p))
	}
	for _, e := range s.Edges {
		f.Edges = append(f.Edges, []integer{integer(e[0]), integer(e[1])})
	}
	for i, r := range s.Requests {
		f.Requests[i].Op = r.Op.String()
		for _, field := range r.fields(&f.Requests[i]) {
			if field.node != nil {
				*field.file = new(integer(s.ID(*field.node)))
			}
		}
	}
	return json.Marshal(f)
}
