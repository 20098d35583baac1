package graph

import (
	"slices"
	"strings"
)

// breakCycles reports the cycles among declared edges and drops the implied
// edges that would close one. Afterwards the graph has no cycle.
func (g *Graph) breakCycles() {
	for _, knot := range g.knots() {
		doubtful := map[*node][]edge{}
		for _, n := range knot {
			n.knot = knot[0]
			doubtful[n], n.waits = n.waits, nil
		}
		for _, weight := range []weight{declared, implied, optional} {
			for _, n := range knot {
				for _, e := range doubtful[n] {
					if e.weight == weight {
						g.addUnlessCyclic(n, e)
					}
				}
			}
		}
	}
}

func (g *Graph) addUnlessCyclic(n *node, e edge) {
	g.searches++
	chain := g.chainOfWaits(e.first, n)
	switch {
	case chain == nil:
		n.waits = append(n.waits, e)
	case e.weight == declared:
		slices.Reverse(chain)
		g.report(orderRule, e.owner, e.field, "these resources wait for each other in a cycle: %s -> %s", n.Ref, strings.Join(chain, " -> "))
	}
}

// chainOfWaits returns the references on a way from one node to another, last first.
func (g *Graph) chainOfWaits(from, to *node) []string {
	if from == to {
		return []string{string(to.Ref)}
	}
	if from.lastSearch == g.searches || from.knot != to.knot {
		return nil
	}
	from.lastSearch = g.searches
	for _, e := range from.waits {
		if chain := g.chainOfWaits(e.first, to); chain != nil {
			return append(chain, string(from.Ref))
		}
	}
	return nil
}

// knots finds the sets of nodes that all wait for each other (Tarjan's
// strongly connected components), so that the slow search runs only there.
func (g *Graph) knots() (knots [][]*node) {
	done := len(g.nodes) + 1
	lowest := make([]int, len(g.nodes))
	var stack []*node
	var visit func(n *node)
	visit = func(n *node) {
		stack = append(stack, n)
		height := len(stack)
		lowest[n.rank] = height
		waitsForItself := false
		for _, e := range n.waits {
			if lowest[e.first.rank] == 0 {
				visit(e.first)
			}
			lowest[n.rank] = min(lowest[n.rank], lowest[e.first.rank])
			waitsForItself = waitsForItself || e.first == n
		}
		if lowest[n.rank] < height {
			return
		}
		knot := stack[height-1:]
		stack = stack[:height-1]
		for _, member := range knot {
			lowest[member.rank] = done
		}
		if len(knot) > 1 || waitsForItself {
			knots = append(knots, slices.SortedFunc(slices.Values(knot), func(a, b *node) int { return a.rank - b.rank }))
		}
	}
	for _, n := range g.nodes {
		if lowest[n.rank] == 0 {
			visit(n)
		}
	}
	return knots
}
