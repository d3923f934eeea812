package dist

import (
	"slices"

	"example.com/turnstile/model"
)

// children is a node's ports to its children. A long list gets an index, so that a change at the
// centre of a star takes constant time.
type children struct {
	list  []model.NodeID
	index map[model.NodeID]int
}

const longList = 32

func (c *children) find(v model.NodeID) int {
	if c.index == nil {
		if len(c.list) < longList {
			return slices.Index(c.list, v)
		}
		c.index = make(map[model.NodeID]int, len(c.list))
		for i, child := range c.list {
			c.index[child] = i
		}
	}
	if i, ok := c.index[v]; ok {
		return i
	}
	return -1
}

func (c *children) has(v model.NodeID) bool { return c.find(v) >= 0 }

func (c *children) add(v model.NodeID) {
	if c.index != nil {
		c.index[v] = len(c.list)
	}
	c.list = append(c.list, v)
}

func (c *children) remove(v model.NodeID) {
	i, last := c.find(v), len(c.list)-1
	if i < 0 {
		panic("a node is asked to give up a child that it does not have")
	}
	c.list[i] = c.list[last]
	if c.index != nil {
		c.index[c.list[i]] = i
		delete(c.index, v)
	}
	c.list = c.list[:last]
}
