package planner

import (
	"cmp"
	"slices"
	"strconv"

	"datum/codegen/awk"
)

// constant is a String, a Number, or None for a variable that was never set.
type constant struct {
	kind awk.Kind
	text string
}

func (c constant) number() float64 {
	value, _ := strconv.ParseFloat(c.text, 64) // what is unset counts as 0
	return value
}

func (c constant) isTrue() bool {
	return c.kind == awk.String && c.text != "" || c.kind == awk.Number && c.number() != 0
}

// values is all that an expression may come to. Its zero value means that no
// run has been found to get there yet.
type values struct {
	unknown bool
	known   []constant
}

// More constants than this hardly ever decide a condition.
const maxConstants = 12

var (
	unknown = values{unknown: true}
	unset   = only(awk.None, "")
	either  = truths(true, true)
	// A function that returns no value gives the empty string in BusyBox, which is not equal to 0.
	noResult = values{known: []constant{{awk.None, ""}, {awk.String, ""}}}
)

func only(kind awk.Kind, text string) values { return values{known: []constant{{kind, text}}} }

// truths is the result of a test.
func truths(mayHold, mayFail bool) (result values) {
	if mayHold {
		result.add(only(awk.Number, "1"))
	}
	if mayFail {
		result.add(only(awk.Number, "0"))
	}
	return result
}

// add reports whether anything was new.
func (v *values) add(other values) (grew bool) {
	if v.unknown {
		return false
	}
	for _, c := range other.known {
		if !slices.Contains(v.known, c) {
			v.known, grew = append(slices.Clip(v.known), c), true
		}
	}
	if other.unknown || len(v.known) > maxConstants {
		*v, grew = unknown, true
	}
	return grew
}

func (v values) isReached() bool { return v.unknown || len(v.known) > 0 }

func (v values) may(test func(constant) bool) bool {
	return v.unknown || slices.ContainsFunc(v.known, test)
}

func (v values) mayHold() bool { return v.may(constant.isTrue) }

func (v values) mayFail() bool { return v.may(func(c constant) bool { return !c.isTrue() }) }

// comparisons says which orders of its operands make each operator true.
var comparisons = map[string][]int{"<": {-1}, "<=": {-1, 0}, "==": {0}, "!=": {-1, 1}, ">=": {0, 1}, ">": {1}}

func compare(operator string, left, right values) (result values) {
	if left.unknown || right.unknown {
		return either
	}
	for _, a := range left.known {
		for _, b := range right.known {
			order := cmp.Compare(a.text, b.text)
			if a.kind != awk.String && b.kind != awk.String {
				order = cmp.Compare(a.number(), b.number())
			} else if a.kind == awk.Number || b.kind == awk.Number {
				return either // it depends on how awk spells the number
			}
			isTrue := slices.Contains(comparisons[operator], order)
			result.add(truths(isTrue, !isTrue))
		}
	}
	return result
}
