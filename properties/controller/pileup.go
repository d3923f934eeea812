package controller

import "example.com/turnstile/model"

// A request takes any package that would share a node and a level with one of its own, so only
// removals bring two together, or bring one to the root. Scattered removals seldom do.

// With psi = 2, a request at a spider's foot leaves a level-1 package at the top of its leg.
const spiderHandle, spiderLeg = 3, 7

// pileUp makes a request at two feet of a spider, and removes the two hosts and then their hub.
func (g *generator) pileUp(requests int) {
	left, right := g.hub+1, g.hub+1+spiderLeg
	for _, r := range [...]model.Request{
		{At: left + spiderLeg - 1}, {At: right + spiderLeg - 1},
		{Op: model.Remove, At: left}, {Op: model.Remove, At: right}, {Op: model.Remove, At: g.hub},
	} {
		if len(g.s.Requests) < requests {
			g.request(r.Op, r.At)
		}
	}
}

// landslide removes a stretch of path above the last request, from the bottom up.
func (g *generator) landslide(requests int) {
	last := g.last
	for v, n := g.nearLast(), 1+g.IntN(3*g.psi); n > 0 && v != model.None && len(g.s.Requests) < requests; v, n = g.tree.Parent(v), n-1 {
		g.request(model.Remove, v)
	}
	g.last = last
}
