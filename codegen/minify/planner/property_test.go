package planner_test

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"datum/codegen/minify/planner"
)

const functionCount = 4

// author writes a random program. It always ends, since a function calls only later ones.
type author struct {
	*rapid.T
	function int
}

func (a author) pick(options ...string) string { return rapid.SampledFrom(options).Draw(a.T, "") }

// fill replaces each capital of a pattern: Expression, Statements, Variable, Call, Literal, Table.
func (a author) fill(depth int, patterns ...string) string {
	var out strings.Builder
	for _, char := range a.pick(patterns...) {
		switch char {
		case 'E':
			out.WriteString(a.expression(depth - 1))
		case 'S':
			out.WriteString(a.statements(depth - 1))
		case 'C':
			out.WriteString(a.call(depth))
		case 'V':
			out.WriteString(a.pick("p", "q", "l", "g", "h"))
		case 'L':
			out.WriteString(a.pick("0", "1", "2", `""`, `"a"`, `"0"`))
		case 'T':
			out.WriteString(a.pick("table", "own", "given"))
		case 'I':
			fmt.Fprint(&out, "i", depth)
		default:
			out.WriteRune(char)
		}
	}
	return out.String()
}

// Only &&, || and ?: have effects among their operands, since awk leaves the order of others open.
func (a author) expression(depth int) string {
	if depth <= 0 {
		return a.fill(0, "L", "V", "V", "json", "mode", "(L in T)", "(V == L)", "(V < V)", "(V V)", `(V "")`, "(V + 1)")
	}
	return a.fill(depth, "E", "C", "C", "(!E)", "(E && E)", "(E || E)", "(E ? E : E)", "(E != L)", "(V = E)", "(E L)")
}

func (a author) call(depth int) string {
	if a.function == functionCount {
		return "(g++)"
	}
	callee := rapid.IntRange(a.function+1, functionCount).Draw(a.T, "callee")
	return fmt.Sprint("f", callee, a.fill(depth, "(T)", "(T, E)", "(T, L, E)", "(T, p, q)"))
}

func (a author) statements(depth int) (text string) {
	patterns := []string{"C", "V = E", "V = C", "V++", `print "<" V ">"`, "print E", "T[L] = 1", "delete T[L]", "if (E) return", "if (E) return E"}
	if depth > 1 {
		patterns = append(patterns, "if (E) { S }", "if (E) { S } else { S }", "for (I = 0; I < 2; I++) { S }", "for (I = 1; I <= never; I++) { S }",
			"for (I = 0; I < 2; I++) { S if (E) continue; S }", "for (l in empty) { S }")
	}
	for range rapid.IntRange(0, 3).Draw(a.T, "statements") {
		text += a.fill(depth, patterns...) + "\n"
	}
	return text
}

func randomProgram(t *rapid.T) string {
	var program strings.Builder
	program.WriteString("BEGIN { print f0(table); print g, h }\n")
	for function := range functionCount + 1 {
		body := author{t, function}.fill(4, "S", "S return E", "S S return C", "return E")
		fmt.Fprintf(&program, "function f%d(given, p, q,   l, own, i2, i3) {\n%s\n}\n", function, body)
	}
	return program.String()
}

func TestMinifiedProgramsPrintTheSame(t *testing.T) {
	// BusyBox would not do: there a copy of an unset variable is no longer equal to 0.
	if _, err := exec.LookPath("mawk"); err != nil {
		t.Skip(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		source := randomProgram(t)
		small, err := planner.Minify(source, facts())
		if err != nil {
			t.Fatal(err)
		}
		json := "json=" + author{T: t}.pick("0", "1")
		run := func(program string) string {
			out, err := exec.Command("mawk", "-v", "mode=apply", "-v", json, program).CombinedOutput()
			if err != nil {
				t.Fatalf("%v: %s\n%s", err, out, program)
			}
			return string(out)
		}
		if want, got := run(source), run(small); got != want {
			t.Fatalf("%s\nprints %q, but\n%s\nprints %q", source, want, small, got)
		}
	})
}
