package model

// Reuse returns n zero values, in s's array if they fit. Campaigns reset engines this way so that
// a run allocates nothing.
func Reuse[T any](s []T, n int) []T {
	if n > cap(s) {
		return Resize(s, n)
	}
	s = s[:n]
	clear(s)
	return s
}

// Resize is Reuse for values with buffers of their own: if s's array is kept, so are its values.
func Resize[T any](s []T, n int) []T {
	if n > cap(s) {
		s = make([]T, n)
		adviseHugePages(s)
	}
	return s[:n]
}
