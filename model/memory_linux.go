package model

import (
	"syscall"
	"unsafe"
)

// adviseHugePages asks for large pages under a large array. A random scheduler touches one at
// random, and with small pages most of a step goes on translating addresses.
func adviseHugePages[T any](s []T) {
	const large = 2 << 20
	if size := uintptr(len(s)) * unsafe.Sizeof(s[0]); size >= large {
		_ = syscall.Madvise(unsafe.Slice((*byte)(unsafe.Pointer(&s[0])), size), syscall.MADV_HUGEPAGE) // only advice
	}
}
