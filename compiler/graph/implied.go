package graph

import "datum/schema"

const conflictRule = "conflict"

func (g *Graph) addImpliedEdges() {
	bringers := map[schema.Thing]*node{}
	for _, n := range g.nodes {
		for _, managed := range n.Relations.Manages {
			if other := g.managers[managed.Thing]; other != nil {
				g.report(conflictRule, n, managed.Field, "the %s is also managed by %s", managed.Thing, other.Ref)
				continue
			}
			g.managers[managed.Thing] = n
		}
		for _, thing := range n.Relations.Brings {
			if !n.Relations.Absent {
				bringers[thing] = n
			}
		}
	}
	for _, n := range g.nodes {
		for _, used := range n.Relations.Uses {
			g.linkUse(n, used, bringers[used.Thing])
		}
		for _, thing := range n.Relations.Brings {
			g.linkBrought(n, g.managers[thing])
		}
		for _, thing := range n.Relations.Leaves {
			if manager := g.managers[thing]; manager != nil && manager.Relations.Absent {
				manager.waits = append(manager.waits, edge{first: n, owner: n})
			}
		}
	}
}

func (g *Graph) linkUse(n *node, used schema.Link, bringer *node) {
	provider := g.managers[used.Thing]
	if provider == nil {
		provider = bringer
	}
	switch {
	case provider == nil || provider == n:
	case provider.Relations.Absent && !n.Relations.Absent:
		g.report(conflictRule, n, used.Field, "needs the %s, but %s is declared absent", used.Thing, provider.Ref)
	case provider.Relations.Absent == n.Relations.Absent:
		link(n, provider, used.Field, false)
	}
}

// linkBrought lets the resource that manages a thing go first, so that n finds
// it there and does not make it.
func (g *Graph) linkBrought(n, manager *node) {
	if manager != nil && manager.Relations.Absent == n.Relations.Absent {
		link(n, manager, "name", false)
	}
}
