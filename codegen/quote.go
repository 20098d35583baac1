package codegen

import (
	"fmt"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// escape spells any bytes in ASCII, in the way that `printf %b` undoes.
func escape(text string) string {
	if !strings.ContainsFunc(text, func(char rune) bool { return char < ' ' || char > '~' || char == '\\' }) {
		return text
	}
	var out strings.Builder
	out.Grow(len(text))
	for _, char := range []byte(text) {
		switch {
		case char == '\\':
			out.WriteString(`\\`)
		case char == '\n' || char == '\t' || char >= ' ' && char <= '~':
			out.WriteByte(char)
		default:
			fmt.Fprintf(&out, `\0%03o`, char)
		}
	}
	return out.String()
}

// word makes one shell word that stands for exactly this ASCII text.
// syntax.Quote will not do, since it refuses tabs and line breaks in POSIX mode.
func word(text string) *syntax.Word {
	if text != "" && !strings.ContainsFunc(text, needsQuotes) {
		return &syntax.Word{Parts: []syntax.WordPart{&syntax.Lit{Value: text}}}
	}
	quoted := &syntax.Word{}
	for i, piece := range strings.Split(text, "'") {
		if i > 0 {
			quoted.Parts = append(quoted.Parts, &syntax.Lit{Value: `\'`})
		}
		if piece != "" || text == "" {
			quoted.Parts = append(quoted.Parts, &syntax.SglQuoted{Value: piece})
		}
	}
	return quoted
}

func needsQuotes(char rune) bool {
	isAlphanumeric := char >= 'a' && char <= 'z' || char >= 'A' && char <= 'Z' || char >= '0' && char <= '9'
	return !isAlphanumeric && !strings.ContainsRune("_-./,:@+", char)
}
