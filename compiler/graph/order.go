package graph

import (
	"container/heap"
	"slices"

	"datum/schema"
)

// Steps returns the resources in run order: of those whose edges allow it,
// always the one of lowest rank.
func (g *Graph) Steps() []schema.Step {
	s := newSchedule(g.nodes)
	steps := make([]schema.Step, 0, len(g.nodes))
	order := make([]*node, 0, len(g.nodes))
	for range g.nodes {
		n := s.next()
		order = append(order, n)
		needs := slices.Grow([]schema.Ref(nil), len(n.waits))
		for _, e := range n.waits {
			if !e.onlyOrders {
				needs = append(needs, e.first.Ref)
			}
		}
		slices.Sort(needs)
		steps = append(steps, schema.Step{Resource: n.Resource, Needs: slices.Compact(needs), Notices: n.notices})
	}
	g.delegate(order, steps)
	return steps
}

// delegate lets a step create what an earlier one manages, where nothing between
// the two could miss it: no step there needs it, or is of a third type.
func (g *Graph) delegate(order []*node, steps []schema.Step) {
	places, isNeeded := make([]int, len(order)), make([]bool, len(order))
	lastOfType := map[string]int{}
	for i, n := range order {
		if made := g.managers[n.Relations.CanMake]; made != nil && !isNeeded[made.rank] && slices.Contains(steps[i].Needs, made.Ref) {
			steps[i].Makes = made.Ref
			for typeName, last := range lastOfType {
				if typeName != n.Type && typeName != made.Type && last > places[made.rank] {
					steps[i].Makes = ""
				}
			}
		}
		for _, e := range n.waits {
			isNeeded[e.first.rank] = true
		}
		places[n.rank], lastOfType[n.Type] = i, i
	}
}

// groupDerivedSteps lets a derived step that waits for a later type await all of
// that type. The script reads the host anew whenever the type that it is
// changing alternates, which would otherwise be once for each such step.
func (g *Graph) groupDerivedSteps() {
	for _, n := range g.nodes {
		latest := n
		for _, e := range n.waits {
			if e.first.rank > latest.rank {
				latest = e.first
			}
		}
		if n.Parent != nil && n.precedes == "" && latest.Type != n.Type {
			n.awaits = latest.Type
		}
	}
}

// releaseAwaited stops a node from awaiting a type that itself waits for the node.
func (g *Graph) releaseAwaited() {
	isAwaited := map[string]bool{}
	for _, n := range g.nodes {
		isAwaited[n.awaits] = true
	}
	for _, t := range schema.Types {
		if !isAwaited[t.Name] {
			continue
		}
		visited := make([]bool, len(g.nodes))
		for _, n := range g.nodes {
			if n.Type == t.Name {
				n.release(t.Name, visited)
			}
		}
	}
}

func (n *node) release(typeName string, visited []bool) {
	if visited[n.rank] {
		return
	}
	if visited[n.rank] = true; n.awaits == typeName {
		n.awaits = ""
	}
	for _, e := range n.waits {
		e.first.release(typeName, visited)
	}
}

type schedule struct {
	followers [][]*node
	unmet     []int
	left      map[string]int
	ready     rankHeap
	// held has the nodes that are ready but for the type that they await.
	held map[string]*rankHeap
}

func newSchedule(nodes []*node) *schedule {
	s := &schedule{
		followers: make([][]*node, len(nodes)), unmet: make([]int, len(nodes)),
		left: map[string]int{}, held: map[string]*rankHeap{},
	}
	for _, n := range nodes {
		s.left[n.Type]++
		s.unmet[n.rank] = len(n.waits)
		for _, e := range n.waits {
			s.followers[e.first.rank] = append(s.followers[e.first.rank], n)
		}
	}
	for _, n := range nodes {
		s.offer(n)
	}
	return s
}

func (s *schedule) offer(n *node) {
	switch {
	case s.unmet[n.rank] > 0:
	case s.left[n.awaits] == 0:
		heap.Push(&s.ready, n)
	default:
		if s.held[n.awaits] == nil {
			s.held[n.awaits] = &rankHeap{}
		}
		heap.Push(s.held[n.awaits], n)
	}
}

func (s *schedule) next() *node {
	n := heap.Pop(s.source()).(*node)
	if s.left[n.Type]--; s.left[n.Type] == 0 && s.held[n.Type] != nil {
		for _, released := range *s.held[n.Type] {
			heap.Push(&s.ready, released)
		}
		delete(s.held, n.Type)
	}
	for _, follower := range s.followers[n.rank] {
		s.unmet[follower.rank]--
		s.offer(follower)
	}
	return n
}

// source falls back on a held node when types await each other in a ring.
// The highest rank goes first, since the lower ones may be waiting for its type.
func (s *schedule) source() *rankHeap {
	if len(s.ready) > 0 {
		return &s.ready
	}
	var best *rankHeap
	for _, held := range s.held {
		if len(*held) > 0 && (best == nil || (*held)[0].rank > (*best)[0].rank) {
			best = held
		}
	}
	return best
}

type rankHeap []*node

func (h rankHeap) Len() int           { return len(h) }
func (h rankHeap) Less(i, j int) bool { return h[i].rank < h[j].rank }
func (h rankHeap) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *rankHeap) Push(n any)        { *h = append(*h, n.(*node)) }

func (h *rankHeap) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
