package cloudinit

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

const maskPrefix = "datum_jinja_"

// A template is not YAML until the instance has rendered it. To find its lists,
// expressions are swapped for plain words, and statements are blanked.
var (
	jinjaExpression = regexp.MustCompile(`\{\{.*?\}\}`)
	jinjaStatement  = regexp.MustCompile(`(?s)\{#.*?#\}|\{%[-+]?\s*(\w*)(.*?)%\}`)
	jinjaRaw        = regexp.MustCompile(`(?s)(\{%[-+]?\s*raw\s*-?%\})(.*?)(\{%[-+]?\s*endraw)`)
	jinjaOpener     = regexp.MustCompile(`\{[#%]`)
	endsInTag       = regexp.MustCompile(`([%#]\}|` + maskPrefix + `\d+_)\s*$`)
	startsWithTag   = regexp.MustCompile(`^\s*(\{[%#]|` + maskPrefix + `)`)
	jinjaBlocks     = []string{"if", "for", "macro", "call", "filter", "block", "raw", "with", "autoescape"}
)

// maskExpressions returns text without expressions, and the way back.
func maskExpressions(text string) (masked string, unmask *strings.Replacer) {
	var pairs []string
	mask := func(expression string) string {
		word := fmt.Sprintf("%s%d_", maskPrefix, len(pairs))
		pairs = append(pairs, word, expression)
		return word
	}
	// In a raw block, such as around the shell's ${#name}, nothing starts a statement.
	masked = jinjaRaw.ReplaceAllStringFunc(jinjaExpression.ReplaceAllStringFunc(text, mask), func(block string) string {
		parts := jinjaRaw.FindStringSubmatch(block)
		return parts[1] + jinjaOpener.ReplaceAllStringFunc(parts[2], mask) + parts[3]
	})
	return masked, strings.NewReplacer(pairs...)
}

// blankStatements keeps every line in its place.
func blankStatements(text string) string {
	return jinjaStatement.ReplaceAllStringFunc(text, func(statement string) string {
		return strings.Repeat("\n", strings.Count(statement, "\n"))
	})
}

// insideStatement reports whether what follows text would be within a statement
// or its block, and so might be rendered never or several times.
func insideStatement(text string) bool {
	depth := 0
	for _, match := range jinjaStatement.FindAllStringSubmatch(text, -1) {
		switch name, rest := match[1], match[2]; {
		case strings.HasPrefix(name, "end"):
			depth--
		case slices.Contains(jinjaBlocks, name), name == "set" && !strings.Contains(rest, "="):
			depth++
		}
	}
	rest := blankStatements(text)
	return depth > 0 || strings.Contains(rest, "{%") || strings.Contains(rest, "{#")
}

// shield keeps tags above and below the entries from eating the line ends and
// the indent between them. Trimming stops at an empty comment, which leaves nothing.
func shield(above, entries, below string) string {
	const emptyComment = "{##}\n"
	if endsInTag.MatchString(above) {
		entries = emptyComment + "\n" + entries
	}
	if startsWithTag.MatchString(below) {
		entries += emptyComment
	}
	return entries
}
