package main

import "fmt"

// target is the ratio wanted between Datum's median and a peer's. The zero
// value asks for nothing, for a peer that is only reported.
type target struct {
	bound   float64
	ceiling bool // whether bound limits Datum's cost, rather than asking for a lead
}

// fasterBy wants the peer to cost at least factor times what Datum does.
func fasterBy(factor float64) target { return target{bound: factor} }

// atMost wants Datum to cost at most factor times what the peer does.
func atMost(factor float64) target { return target{bound: factor, ceiling: true} }

// judge words the ratio, the target and whether the one meets the other.
func (t target) judge(datum, peer float64) (ratio, wanted, verdict string) {
	if t.ceiling {
		cost := datum / peer
		return fmt.Sprintf("%.2fx the cost", cost), fmt.Sprintf("at most %g", t.bound), verdictOf(cost <= t.bound)
	}
	lead := peer / datum
	ratio = fmt.Sprintf("%.2fx as fast", lead)
	if t.bound == 0 {
		return ratio, "", ""
	}
	return ratio, fmt.Sprintf("at least %g", t.bound), verdictOf(lead >= t.bound)
}

func verdictOf(met bool) string {
	if met {
		return "met"
	}
	return "MISSED"
}
