// Package names hands out the shortest names.
package names

import (
	"cmp"
	"slices"
)

// The letters that a name may start with.
const (
	Lower = "abcdefghijklmnopqrstuvwxyz"
	Upper = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
)

// Shorten gives a new name to each of the names in uses, which lists one as
// often as it occurs. The commonest get one letter. The rest are named in the
// order of their first use, since a pattern compresses better.
func Shorten(uses []string, initials string, isTaken func(string) bool) map[string]string {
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
	for _, name := range slices.Concat(commonest[:min(len(commonest), len(initials))], inOrder) {
		for short[name] == "" {
			if candidate := Nth(next, initials); !isTaken(candidate) {
				short[name] = candidate
			}
			next++
		}
	}
	return short
}

// Nth counts through the names: each initial alone, then with letters after it.
func Nth(n int, initials string) string {
	if n < len(initials) {
		return initials[n : n+1]
	}
	n -= len(initials)
	return Nth(n/len(Lower), initials) + Lower[n%len(Lower):][:1]
}
