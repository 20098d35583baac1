package main

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"
)

// unit says how a row's samples are written.
type unit struct {
	symbol   string
	decimals int
}

var (
	milliseconds = unit{symbol: "ms", decimals: 1}
	mebibytes    = unit{symbol: "MiB"}
	processes    = unit{symbol: "processes"}
)

func (u unit) format(s samples) string {
	return fmt.Sprintf("%.*f %s (%.*f to %.*f)",
		u.decimals, s.median(), u.symbol, u.decimals, slices.Min(s), u.decimals, slices.Max(s))
}

// writeTable writes a line for each peer of each row.
func writeTable(w io.Writer, results []result) error {
	heads := []string{"Row", "Datum", "Against", "Its figure", "Ratio", "Target", "Verdict"}
	table := tabwriter.NewWriter(w, 0, 0, 1, ' ', 0)
	line := func(cells ...string) { fmt.Fprintf(table, "| %s\t|\n", strings.Join(cells, "\t| ")) }

	line(heads...)
	line(slices.Repeat([]string{"---"}, len(heads))...)
	for _, r := range results {
		datum := r.row.unit.format(r.datum)
		if len(r.peers) == 0 {
			line(r.row.name, datum, "", "", "", "", "")
		}
		for i, p := range r.row.peers {
			ratio, wanted, verdict := p.target.judge(r.datum.median(), r.peers[i].median())
			line(r.row.name, datum, p.name, r.row.unit.format(r.peers[i]), ratio, wanted, verdict)
		}
	}
	return table.Flush()
}
