package model

import (
	"slices"
	"sort"
)

// Row sends the destinations in an interval through the port to a child.
type Row struct {
	Interval
	Port NodeID
}

// Routes is an interval routing table. The zero value has no rows.
type Routes struct {
	pages [][]Row          // in order, none empty, and short, so that an edit moves few rows
	first map[NodeID]int32 // where each port's interval starts, once a long table has been edited
}

// pageRows is the length of a new page. One that grows to twice that is cut up.
const pageRows = 128

// NewRoutes makes a table of rows, which are in order and become its own.
func NewRoutes(rows ...Row) Routes { return Routes{pages: paginate(rows)} }

func paginate(rows []Row) [][]Row { return slices.Collect(slices.Chunk(rows, pageRows)) }

// Rows copies the rows, in order. One whose subtree is gone has the port Absent.
func (r *Routes) Rows() []Row { return slices.Concat(r.pages...) }

// Port answers the routing query with a child, or with None for the parent.
func (r *Routes) Port(to Interval) NodeID {
	if p, i := r.search(to.First); p >= 0 && r.pages[p][i].Contains(to) {
		return r.pages[p][i].Port
	}
	return None
}

// search finds the last row that starts at or before a number. The page is -1 if there is none.
func (r *Routes) search(number int32) (page, i int) {
	page = sort.Search(len(r.pages), func(p int) bool { return r.pages[p][0].First > number }) - 1
	if page < 0 {
		return page, 0
	}
	rows := r.pages[page]
	return page, sort.Search(len(rows), func(i int) bool { return rows[i].First > number }) - 1
}

// Row finds the row of a port.
func (r *Routes) Row(port NodeID) (Row, bool) {
	if r.first == nil && len(r.pages) > 1 {
		r.first = make(map[NodeID]int32, len(r.pages)*pageRows)
		for _, page := range r.pages {
			r.index(page)
		}
	}
	if first, ok := r.first[port]; ok {
		p, i := r.search(first)
		return r.pages[p][i], true
	}
	if len(r.pages) == 1 {
		if i := slices.IndexFunc(r.pages[0], func(row Row) bool { return row.Port == port }); i >= 0 {
			return r.pages[0][i], true
		}
	}
	return Row{}, false
}

func (r *Routes) index(rows []Row) {
	for _, row := range rows {
		r.first[row.Port] = row.First
	}
}

// Replace puts rows, which are in order and lie within it, in the place of the row old.
func (r *Routes) Replace(old Row, rows ...Row) {
	if len(rows) == 0 {
		rows = []Row{{old.Interval, Absent}}
	}
	p, i := r.search(old.First)
	if r.pages[p] = slices.Replace(r.pages[p], i, i+1, rows...); len(r.pages[p]) >= 2*pageRows {
		r.pages = slices.Replace(r.pages, p, p+1, paginate(r.pages[p])...)
	}
	if r.first != nil {
		delete(r.first, old.Port)
		r.index(rows)
	}
}
