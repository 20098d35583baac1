package main

import "slices"

// row is one piece of work, done by Datum and by each of its peers.
type row struct {
	name  string
	unit  unit
	datum contender
	peers []peer
}

// contender does its unmeasured preparation and returns a sampler.
type contender func(*scope) sampler

// sampler does the work once, checks the outcome and returns its cost in the row's unit.
type sampler func() float64

// fixed stands for a limit that is not measured.
func fixed(limit float64) contender {
	return func(*scope) sampler { return func() float64 { return limit } }
}

// peer is what Datum is compared with: another tool, or itself at another size.
type peer struct {
	name      string
	contender contender
	target    target
}

// result holds a row's samples. Its peers are in the order of the row's.
type result struct {
	row   row
	datum samples
	peers []samples
}

type samples []float64

func (s samples) median() float64 {
	sorted := slices.Sorted(slices.Values(s))
	return (sorted[(len(s)-1)/2] + sorted[len(s)/2]) / 2
}

// measure lets the contenders take turns, each round starting with another, so
// that a noisy spell or a warm cache favours none of them.
func (r row) measure(s *scope, runs int) result {
	samplers := []sampler{r.datum(s)}
	for _, p := range r.peers {
		samplers = append(samplers, p.contender(s))
	}
	taken := make([]samples, len(samplers))
	for round := range runs {
		for turn := range samplers {
			i := (round + turn) % len(samplers)
			taken[i] = append(taken[i], samplers[i]())
		}
	}
	return result{row: r, datum: taken[0], peers: taken[1:]}
}
