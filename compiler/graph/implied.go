package graph

import (
	"path"
	"slices"

	"datum/schema"
)

const conflictRule = "conflict"

func (g *Graph) addImpliedEdges() {
	g.indexThings()
	for _, n := range g.nodes {
		relations := &n.Relations
		for _, used := range relations.Uses {
			g.linkUse(n, used)
			if !relations.Absent && relations.MayAwait != "" && g.provider(used.Thing) == nil {
				n.awaits = relations.MayAwait
			}
		}
		for _, thing := range relations.Brings {
			// The resource that manages it goes first, so that n finds it there.
			if manager := g.managers[thing]; manager != nil && manager.Relations.Absent == relations.Absent {
				link(n, manager, "name", implied)
			}
		}
		for _, thing := range relations.Leaves {
			if manager := g.managers[thing]; manager != nil && manager.Relations.Absent {
				manager.waits = append(manager.waits, edge{first: n, owner: n, field: "state"})
			}
		}
		if manager := g.managers[relations.Makes.Thing]; manager != nil && g.mayUse(n, relations.Makes, manager) {
			link(manager, n, "path", implied)
		}
		for _, within := range relations.Within {
			g.linkToFolder(n, within)
		}
		g.linkToEarlierTurns(n)
		g.linkToRestarted(n)
	}
}

func (g *Graph) linkToRestarted(n *node) {
	if unit := g.managers[n.Relations.Restarts]; unit != nil && !slices.Contains(unit.RestartOn, n.Ref) {
		link(unit, n, "name", implied)
		n.notify("restart", unit)
	}
}

func (g *Graph) linkToEarlierTurns(n *node) {
	for _, thing := range n.Relations.Follows {
		if first := g.managers[thing]; first != nil && first.Relations.Turn < n.Relations.Turn {
			n.waits = append(n.waits, edge{first: first, owner: n, field: "name", weight: optional, onlyOrders: true})
		}
	}
}

func (g *Graph) indexThings() {
	for _, n := range g.nodes {
		for _, managed := range n.Relations.Manages {
			if other := g.managers[managed.Thing]; other != nil {
				g.report(conflictRule, n, managed.Field, "the %s is also managed by %s", managed.Thing, other.Ref)
				break
			}
			g.managers[managed.Thing] = n
		}
		if n.Relations.Absent {
			continue
		}
		for _, thing := range n.Relations.Brings {
			g.bringers[thing] = n
		}
		if n.Relations.Makes.Name != "" {
			g.bringers[n.Relations.Makes.Thing] = n
		}
	}
}

func (g *Graph) provider(thing schema.Thing) *node {
	if manager := g.managers[thing]; manager != nil {
		return manager
	}
	return g.bringers[thing]
}

func (g *Graph) mayUse(n *node, used schema.Link, provider *node) bool {
	if provider.Relations.Absent && !n.Relations.Absent {
		g.report(conflictRule, n, used.Field, "needs the %s, but %s is declared absent", used.Thing, provider.Ref)
	}
	return provider.Relations.Absent == n.Relations.Absent
}

func (g *Graph) linkUse(n *node, used schema.Link) {
	if provider := g.provider(used.Thing); provider != nil && provider != n && g.mayUse(n, used, provider) {
		link(n, provider, used.Field, implied)
		if !n.Relations.Absent && g.managers[used.Thing] == nil && used.Thing != provider.Relations.Makes.Thing {
			// What is only brought along may well be on the host already.
			n.waits[len(n.waits)-1].onlyOrders = true
		}
	}
}

// linkToFolder ties a path to the nearest declared one above it.
func (g *Graph) linkToFolder(n *node, within schema.Link) {
	if folder := g.managers[within.Thing]; folder != nil && folder.Derived != nil && folder.Derived.Relations.Finishes == within.Thing {
		finisher := g.byRef[folder.Derived.Ref]
		finisher.waits = append(finisher.waits, edge{first: n, owner: n, field: within.Field})
	}
	for ; within.Name != "/"; within.Name = path.Dir(within.Name) {
		provider := g.provider(within.Thing)
		switch {
		case provider == nil:
			continue
		case provider.Relations.HoldsNoPaths && !provider.Relations.Absent && !n.Relations.Absent:
			g.report(conflictRule, n, within.Field, "needs %s to be a folder, but that is %s", within.Name, provider.Ref)
		default:
			g.linkUse(n, within)
		}
		return
	}
}
