package graphfile

import (
	"bufio"
	"errors"
	"strings"
)

func readEdgeList(r *bufio.Reader, b *builder) error {
	var header []string
	for s := bufio.NewScanner(r); s.Scan(); {
		b.line++
		cells := strings.Fields(s.Text())
		if strings.Contains(s.Text(), ",") {
			cells = strings.Split(s.Text(), ",")
		}
		switch {
		case len(cells) == 0 || strings.HasPrefix(cells[0], "#"):
			continue
		case len(cells) < 2:
			return errors.New("an edge needs two nodes")
		case b.line == 1 && len(cells) > 2 && !isNumber(cells[2]):
			header = cells
			continue
		}
		var attrs []attribute
		if len(cells) > 2 && header != nil {
			attrs = []attribute{{header[2], cells[2]}}
		} else if len(cells) > 2 {
			b.ownWeight("column 3")
			attrs = []attribute{{"column 3", cells[2]}}
		}
		if err := b.edgeWith(b.ids.key(cells[0]), b.ids.key(cells[1]), attrs); err != nil {
			return err
		}
	}
	return nil
}
