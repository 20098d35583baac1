package main

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"time"
)

// unit is one part of a cost, and how it is written.
type unit struct {
	symbol   string
	decimals int
	of       func(cost) float64
}

// What a row may show. Each unit gets a line, from the same runs.
var (
	milliseconds  = []unit{{"ms", 1, func(c cost) float64 { return float64(c.took) / float64(time.Millisecond) }}}
	mebibytes     = []unit{{"MiB", 1, func(c cost) float64 { return float64(c.peakKiB) / 1024 }}}
	processes     = []unit{{"processes", 0, func(c cost) float64 { return float64(c.processes) }}}
	timeAndMemory = slices.Concat(milliseconds, mebibytes)
)

func (u unit) samples(costs []cost) (s samples) {
	for _, c := range costs {
		s = append(s, u.of(c))
	}
	return s
}

func (u unit) format(s samples) string {
	median, lowest, highest := fmt.Sprintf("%.*f %s", u.decimals, s.median(), u.symbol), slices.Min(s), slices.Max(s)
	if lowest == highest {
		return median
	}
	return fmt.Sprintf("%s (%.*f to %.*f)", median, u.decimals, lowest, u.decimals, highest)
}

// The widths are fixed, since a line is printed before the later ones are known.
var columns = []struct {
	head  string
	width int
}{{"Row", 30}, {"Datum", 30}, {"Against", 21}, {"Its figure", 30}, {"Runs", 4}, {"Ratio", 16}, {"Target", 11}, {"Verdict", 7}}

func writeLine(w io.Writer, cells ...string) {
	for i, column := range columns {
		cell := ""
		if i < len(cells) {
			cell = cells[i]
		}
		fmt.Fprintf(w, "| %-*s ", column.width, cell)
	}
	fmt.Fprintln(w, "|")
}

func writeHead(w io.Writer) {
	var heads, rules []string
	for _, column := range columns {
		heads, rules = append(heads, column.head), append(rules, strings.Repeat("-", column.width))
	}
	writeLine(w, heads...)
	writeLine(w, rules...)
}

// write gives a line for each unit and each peer that has a figure in it.
func (r result) write(w io.Writer) {
	for _, u := range r.row.units {
		datum := u.samples(r.datum)
		if len(r.peers) == 0 {
			writeLine(w, r.row.name, u.format(datum), "", "", fmt.Sprint(len(datum)))
		}
		for i, p := range r.row.peers {
			if other := u.samples(r.peers[i]); other.median() > 0 {
				ratio, wanted, verdict := p.target.judge(datum.median(), other.median())
				runs := fmt.Sprintf("%d, %d", len(datum), len(other))
				writeLine(w, r.row.name, u.format(datum), p.name, u.format(other), runs, ratio, wanted, verdict)
			}
		}
	}
}
