package report

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"datum/policies"
	"datum/schema"
)

// Rules lists the rules in force.
func Rules(builtIn, own []policies.Rule) []byte {
	var out bytes.Buffer
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "RULE\tLEVEL\tFROM\tFIRES ON")
	levels := map[schema.Severity]string{schema.Error: "deny", schema.Warning: "warn"}
	for i, rule := range slices.Concat(builtIn, own) {
		from := "built in"
		if i >= len(builtIn) {
			from = fmt.Sprintf("%s:%d", rule.Pos.File, rule.Pos.Line)
		}
		description := strings.Join(strings.Fields(rule.Description), " ")
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", Visible(rule.ID), levels[rule.Severity], Visible(from), Visible(description))
	}
	_ = table.Flush() // Writing to memory cannot fail.
	return out.Bytes()
}

// Tests shows the policy tests that failed or printed, and counts them all.
func Tests(results []policies.TestResult) (text []byte, failed int) {
	var out bytes.Buffer
	for _, result := range results {
		if result.Failure != "" {
			failed++
			fmt.Fprintf(&out, "%s: %s failed: %s\n", Visible(result.Pos.String()), Visible(result.Name), Visible(result.Failure))
		} else if result.Printed != "" {
			fmt.Fprintf(&out, "%s: %s passed\n", Visible(result.Pos.String()), Visible(result.Name))
		}
		for line := range strings.Lines(result.Printed) {
			fmt.Fprintf(&out, "  print: %s\n", Visible(strings.TrimSuffix(line, "\n")))
		}
	}
	fmt.Fprintf(&out, "%s: %d passed, %d failed\n", Count(len(results), "test"), len(results)-failed, failed)
	return out.Bytes(), failed
}
