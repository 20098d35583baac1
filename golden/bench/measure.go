package main

import (
	"slices"
	"time"
)

// row is one piece of work, done by Datum and by each of its peers.
type row struct {
	name  string
	units []unit
	datum contender
	peers []peer
}

// contender does its unmeasured preparation and returns a sampler.
type contender func(*scope) sampler

// sampler does the work once, checks the outcome and returns what it cost.
type sampler func() cost

// cost is zero in whatever was not measured.
type cost struct {
	took      time.Duration
	peakKiB   int64
	processes int
}

// fixed stands for a limit that is not measured.
func fixed(limit cost) contender {
	return func(*scope) sampler { return func() cost { return limit } }
}

// peer is what Datum is compared with: another tool, or itself at another size.
type peer struct {
	name      string
	contender contender
	target    target
}

// result holds the costs of a row's runs. Its peers are in the order of the row's.
type result struct {
	row   row
	datum []cost
	peers [][]cost
}

type samples []float64

func (s samples) median() float64 {
	sorted := slices.Sorted(slices.Values(s))
	return (sorted[(len(s)-1)/2] + sorted[len(s)/2]) / 2
}

// effort says how often a contender runs. Long runs vary less, and would take
// up most of the benchmark's time, so they are repeated less.
type effort struct {
	runs     int
	patience time.Duration
}

const (
	// fewestForMedian is the fewest runs whose median can leave out a stray one.
	fewestForMedian = 3
	// extraPatience multiplies the patience until there are that many.
	extraPatience = 5
)

func (e effort) wantsMore(runs int, spent time.Duration) bool {
	if runs < fewestForMedian {
		spent /= extraPatience
	}
	return runs < e.runs && spent <= e.patience
}

// measure lets the contenders take turns, each round starting with another, so
// that a noisy spell or a warm cache favours none of them.
func (r row) measure(s *scope, e effort) result {
	samplers := []sampler{r.datum(s)}
	for _, p := range r.peers {
		samplers = append(samplers, p.contender(s))
	}
	taken, spent := make([][]cost, len(samplers)), make([]time.Duration, len(samplers))
	for round := range e.runs {
		for turn := range samplers {
			if i := (round + turn) % len(samplers); e.wantsMore(len(taken[i]), spent[i]) {
				start := time.Now()
				taken[i] = append(taken[i], samplers[i]())
				spent[i] += time.Since(start)
			}
		}
	}
	return result{row: r, datum: taken[0], peers: taken[1:]}
}
