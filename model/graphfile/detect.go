package graphfile

import "bufio"

const headSize = 1 << 18

type format struct {
	name string
	read func(*bufio.Reader, *builder) error
}

func detect([]byte) (format, error) { return format{"edge list", readEdgeList}, nil }
