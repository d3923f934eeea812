package graphfile

import (
	"cmp"
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"example.com/turnstile/model"
)

// key stands for a node id until all ids are known. A plain integer below smallLimit is its own
// key, which spares large edge lists a hash table; the i-th other id has key ^i.
type key int32

const smallLimit = 1 << 26

// ids is the set of node ids seen so far.
type ids struct {
	count  int
	small  []uint64 // a bit for each key from 0 up
	other  []string
	keys   map[string]key // the inverse of other
	labels map[key]string
	err    error // set by the first id that is empty or not text
}

func (s *ids) key(id string) key {
	if n, ok := smallInteger(id); ok {
		return s.integer(n)
	}
	k, ok := s.keys[id]
	if !ok {
		if s.keys == nil {
			s.keys = map[string]key{}
		}
		own := strings.Clone(id)
		if composed := norm.NFC.String(own); composed != own { // é is one name, however it is spelled
			return s.key(composed)
		}
		k = ^key(len(s.other))
		s.keys[own], s.other = k, append(s.other, own)
		s.count++
		if own == "" {
			s.err = errors.New("a node's name is empty")
		} else if !utf8.ValidString(own) {
			s.err = fmt.Errorf("the name %s is not UTF-8; save the file as UTF-8", quote(own))
		}
	}
	return k
}

func (s *ids) integer(n int) key {
	if n/64 >= len(s.small) {
		s.small = append(s.small, make([]uint64, n/64+1-len(s.small))...)
	}
	if bit := uint64(1) << (n % 64); s.small[n/64]&bit == 0 {
		s.small[n/64] |= bit
		s.count++
	}
	return key(n)
}

// smallInteger refuses leading zeros, because 007 is a name of its own.
func smallInteger(id string) (n int, ok bool) {
	if id == "" || len(id) > 8 || id[0] == '0' && len(id) > 1 {
		return 0, false
	}
	for i := range len(id) {
		if id[i] < '0' || id[i] > '9' {
			return 0, false
		}
		n = n*10 + int(id[i]-'0')
	}
	return n, n < smallLimit
}

func (s *ids) has(id string) bool {
	_, ok := s.keys[id]
	n, small := smallInteger(id)
	return ok || small && n/64 < len(s.small) && s.small[n/64]>>(n%64)&1 == 1
}

func (s *ids) text(k key) string {
	if k < 0 {
		return s.other[^k]
	}
	return strconv.Itoa(int(k))
}

// all yields the small keys in ascending order, then the others.
func (s *ids) all(yield func(key) bool) {
	for i, word := range s.small {
		for ; word != 0; word &= word - 1 {
			if !yield(key(i*64 + bits.TrailingZeros64(word))) {
				return
			}
		}
	}
	for i := range s.other {
		if !yield(^key(i)) {
			return
		}
	}
}

// order numbers the nodes by id: by value if all ids are integers, else as text. It returns each
// key's number, and a function that gives a graph the names.
func (s *ids) order() (number func(key) model.NodeID, name func(*model.Graph)) {
	before := make([]int, len(s.small)+1)
	for i, word := range s.small {
		before[i+1] = before[i] + bits.OnesCount64(word)
	}
	place := func(k key) model.NodeID { // in s.all
		if k < 0 {
			return model.NodeID(before[len(s.small)]) + model.NodeID(^k)
		}
		return model.NodeID(before[k/64] + bits.OnesCount64(s.small[k/64]&(1<<(k%64)-1)))
	}
	if len(s.other) == 0 {
		return place, func(g *model.Graph) { s.name(g, place) }
	}
	type node struct {
		id    string
		place model.NodeID
	}
	nodes := make([]node, 0, s.count)
	for k := range s.all {
		nodes = append(nodes, node{s.text(k), place(k)})
	}
	compare := compareIntegers
	if slices.ContainsFunc(s.other, func(id string) bool { return !isInteger(id) }) {
		compare = strings.Compare
	}
	slices.SortFunc(nodes, func(x, y node) int { return compare(x.id, y.id) })
	numbers := make([]model.NodeID, s.count)
	for i, v := range nodes {
		numbers[v.place] = model.NodeID(i)
	}
	number = func(k key) model.NodeID { return numbers[place(k)] }
	return number, func(g *model.Graph) { s.name(g, number) }
}

func isInteger(id string) bool {
	digits := strings.TrimPrefix(id, "-")
	return digits != "" && strings.Trim(digits, "0123456789") == ""
}

// compareIntegers orders decimal integers of any length.
func compareIntegers(x, y string) int {
	if (x[0] == '-') != (y[0] == '-') {
		return cmp.Compare(x[0], y[0])
	}
	if x[0] == '-' {
		x, y = y, x
	}
	p, q := strings.TrimLeft(x, "-0"), strings.TrimLeft(y, "-0")
	return cmp.Or(len(p)-len(q), strings.Compare(p, q), strings.Compare(x, y))
}

// name calls each node by its label, or by its id if it has none. Nodes that would share a label
// go by their ids; should even that leave two alike, all go by their ids.
func (s *ids) name(g *model.Graph, number func(key) model.NodeID) {
	if len(s.other) == 0 && len(s.labels) == 0 {
		first, last := key(smallLimit), key(0)
		for k := range s.all {
			first, last = min(first, k), k
		}
		if int(last-first)+1 == s.count {
			g.First = int(first)
			return
		}
	}
	g.Names = make([]string, s.count)
	for k := range s.all {
		g.Names[number(k)] = s.text(k)
	}
	if len(s.labels) == 0 {
		return
	}
	labelled := slices.Clone(g.Names)
	for k, label := range s.labels {
		labelled[number(k)] = label
	}
	uses := tally(labelled)
	for v, label := range labelled {
		if uses[label] > 1 {
			labelled[v] = g.Names[v]
		}
	}
	if len(uses) == s.count || len(tally(labelled)) == s.count {
		g.Names = labelled
	}
}

func tally(names []string) map[string]int {
	uses := make(map[string]int, len(names))
	for _, name := range names {
		uses[name]++
	}
	return uses
}
