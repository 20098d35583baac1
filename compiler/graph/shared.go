package graph

import (
	"crypto/sha256"
	"slices"

	lru "github.com/hashicorp/golang-lru/v2"

	"datum/schema"
	"datum/schema/must"
)

// Most hosts of a fleet differ from some other only in what has no bearing on
// order, such as the content of a file. They share one ordering.

// orderings is bounded, since in some fleets no two hosts are alike.
var orderings = must.Get(lru.New[[sha256.Size]byte, ordering](256))

// ordering is the result for the first of some hosts that are alike.
type ordering struct {
	steps []schema.Step
	// places says where in the host's list each step's declared resource is.
	places   []int
	findings []schema.Finding
}

// Order returns the steps in run order, and the findings of New.
func Order(resources []*schema.Resource) ([]schema.Step, []schema.Finding) {
	hash := sha256.New()
	for _, resource := range resources {
		hash.Write(resource.OrderKey())
	}
	key := [sha256.Size]byte(hash.Sum(nil))
	known, isKnown := orderings.Get(key)
	if !isKnown {
		known = newOrdering(resources)
		orderings.Add(key, known)
	}
	steps := slices.Clone(known.steps)
	for i, step := range steps {
		if steps[i].Resource = resources[known.places[i]]; step.Parent != nil {
			steps[i].Resource = steps[i].Derived
		}
	}
	return steps, slices.Clone(known.findings)
}

func newOrdering(resources []*schema.Resource) ordering {
	g, findings := New(resources)
	o := ordering{steps: g.Steps(), findings: findings}
	placeOf := make(map[*schema.Resource]int, len(resources))
	for place, resource := range resources {
		placeOf[resource] = place
	}
	for _, step := range o.steps {
		o.places = append(o.places, placeOf[step.Declared()])
	}
	return o
}
