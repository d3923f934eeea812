package state

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"unsafe"
)

// layout is where a type keeps its data.
type layout struct {
	spans  []span
	slices []slice
}

// span is a run of bytes with no pointer and no padding.
type span struct{ offset, size int }

func (s span) in(base unsafe.Pointer) []byte {
	return unsafe.Slice((*byte)(unsafe.Add(base, s.offset)), s.size)
}

type slice struct {
	of             reflect.Type
	offset, stride int
	spans          []span // of one element
	dense          bool   // they cover it
}

type layoutKey struct {
	of     reflect.Type
	except string
}

var layouts sync.Map

func layoutOf(t reflect.Type, except []string) *layout {
	key := layoutKey{t, strings.Join(except, " ")}
	if l, ok := layouts.Load(key); ok {
		return l.(*layout)
	}
	l := new(layout)
	l.walk(t, 0, t.String(), except)
	layouts.Store(key, l)
	return l
}

func (l *layout) walk(t reflect.Type, offset int, path string, except []string) {
	switch k := t.Kind(); {
	case k >= reflect.Bool && k <= reflect.Uint64:
		if n := len(l.spans); n > 0 && l.spans[n-1].offset+l.spans[n-1].size == offset {
			l.spans[n-1].size += int(t.Size())
		} else {
			l.spans = append(l.spans, span{offset, int(t.Size())})
		}
	case k == reflect.Array:
		for i := range t.Len() {
			l.walk(t.Elem(), offset+i*int(t.Elem().Size()), path, except)
		}
	case k == reflect.Struct:
		for f := range t.Fields() {
			if f.Name != "_" && !slices.Contains(except, f.Name) {
				l.walk(f.Type, offset+int(f.Offset), path+"."+f.Name, except)
			}
		}
	case k == reflect.Slice:
		var element layout
		if element.walk(t.Elem(), 0, path, except); len(element.slices) > 0 {
			panic(fmt.Sprintf("state: %s is a slice that holds slices", path))
		}
		stride := int(t.Elem().Size())
		l.slices = append(l.slices, slice{t, offset, stride, element.spans, slices.Equal(element.spans, []span{{0, stride}})})
	default:
		panic(fmt.Sprintf("state: %s is a %v: add what it refers to, or name it as left out", path, k))
	}
}
