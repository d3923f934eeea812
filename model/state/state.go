// Package state saves and restores parts of a running protocol as bytes, for the explorer.
//
// A value is added whole, and the fields to leave out are named. So a new field is saved without
// anybody having to remember it, and one that cannot be saved, such as a pointer, is refused.
//
// It imports nothing from this module.
package state

import (
	"encoding/binary"
	"reflect"
	"unsafe"
)

// Image is a view of some variables, which must not move while it is in use. Equal values give
// equal bytes: padding and spare capacity are left out. The zero value is empty.
type Image struct {
	fixed [][]byte
	lists []list
}

// list is a slice variable, whose length may change.
type list struct {
	at *header
	*slice
}

type header struct {
	data     unsafe.Pointer
	len, cap int
}

// Add puts *x in the image, but for the fields, at any depth, that have one of the names given.
// It panics if what remains is not made of integers, booleans, arrays, structs and flat slices.
func Add[T any](im *Image, x *T, except ...string) {
	im.add(unsafe.Pointer(x), layoutOf(reflect.TypeFor[T](), except))
}

// AddEach adds every element of a row.
func AddEach[T any](im *Image, row []T) {
	l := layoutOf(reflect.TypeFor[T](), nil)
	for i := range row {
		im.add(unsafe.Pointer(&row[i]), l)
	}
}

func (im *Image) add(base unsafe.Pointer, l *layout) {
	for _, s := range l.spans {
		im.fixed = append(im.fixed, s.in(base))
	}
	for i := range l.slices {
		im.lists = append(im.lists, list{(*header)(unsafe.Add(base, l.slices[i].offset)), &l.slices[i]})
	}
}

// Reset empties the image and keeps its memory.
func (im *Image) Reset() { im.fixed, im.lists = im.fixed[:0], im.lists[:0] }

// Save appends the present values to b.
func (im *Image) Save(b []byte) []byte {
	for _, part := range im.fixed {
		b = append(b, part...)
	}
	for _, l := range im.lists {
		b = binary.LittleEndian.AppendUint32(b, uint32(l.at.len))
		if l.dense {
			b = append(b, l.bytes()...)
			continue
		}
		for i := range l.at.len {
			for _, s := range l.spans {
				b = append(b, s.in(unsafe.Add(l.at.data, i*l.stride))...)
			}
		}
	}
	return b
}

// Restore sets the variables to values that Save wrote.
func (im *Image) Restore(b []byte) {
	for _, part := range im.fixed {
		b = b[copy(part, b):]
	}
	for _, l := range im.lists {
		n := int(binary.LittleEndian.Uint32(b))
		if n > l.at.cap {
			reflect.NewAt(l.of, unsafe.Pointer(l.at)).Elem().Set(reflect.MakeSlice(l.of, n, n))
		}
		if l.at.len, b = n, b[4:]; l.dense {
			b = b[copy(l.bytes(), b):]
			continue
		}
		for i := range n {
			for _, s := range l.spans {
				b = b[copy(s.in(unsafe.Add(l.at.data, i*l.stride)), b):]
			}
		}
	}
}

func (l list) bytes() []byte { return unsafe.Slice((*byte)(l.at.data), l.at.len*l.stride) }
