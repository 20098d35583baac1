// Package names hands out the shortest names.
package names

import (
	"cmp"
	"slices"
)

// The letters of names. The small ones are in the order of how common they are
// in the text around them, which makes the first ones the cheapest to compress.
const (
	Lower = "etaoinsrcdlbfhumpgjkqvwxyz"
	Upper = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
)

// Scheme is a supply of names: single letters, and then longer names that start with an initial.
type Scheme struct {
	Singles, Initials string
	IsTaken           func(name string) bool
}

// Shorten gives a new name to each of the names in uses, which lists one as
// often as it occurs. The commonest get one letter. The rest are named in the
// order of their first use, since a pattern compresses better.
func (s Scheme) Shorten(uses []string) map[string]string {
	counts := map[string]int{}
	var inOrder []string
	for _, name := range uses {
		if counts[name]++; counts[name] == 1 {
			inOrder = append(inOrder, name)
		}
	}
	commonest := slices.Clone(inOrder)
	slices.SortStableFunc(commonest, func(a, b string) int { return cmp.Compare(counts[b], counts[a]) })

	short := map[string]string{}
	next := 0
	for _, name := range slices.Concat(commonest[:min(len(commonest), len(s.Singles))], inOrder) {
		for ; short[name] == ""; next++ {
			if candidate := s.nth(next); !s.IsTaken(candidate) {
				short[name] = candidate
			}
		}
	}
	return short
}

func (s Scheme) nth(n int) string {
	if n < len(s.Singles) {
		return s.Singles[n : n+1]
	}
	n -= len(s.Singles)
	return Scheme{Singles: s.Initials, Initials: s.Initials}.nth(n/len(Lower)) + Lower[n%len(Lower):][:1]
}
