package importer

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"datum/compiler/report"
	"datum/schema/must"
)

// hashPattern finds a hash that a slip of the hand left in some other field.
var hashPattern = regexp.MustCompile(`\$(1|2[abxy]?|5|6|7|g?y|md5|sha1|argon2i?d?)\$[^\s"']{8,}`)

// printable makes text from the host fit for a terminal and for a YAML comment.
func printable(text string) string {
	return hashPattern.ReplaceAllLiteralString(strings.Map(func(char rune) rune {
		if char == 0xfeff || char == 0xfffe || char == 0xffff {
			return utf8.RuneError // YAML allows these not even in a comment.
		}
		return char
	}, report.Visible(text)), "(a hash)")
}

// textProblem says why text from the host cannot stand in a manifest as it is.
func textProblem(text string) string {
	switch {
	case hashPattern.MatchString(text):
		return "seems to hold a password hash"
	case !utf8.ValidString(text):
		return "is not UTF-8"
	case printable(text) != text:
		return "holds a control character"
	}
	return ""
}

func asYAML(key string, value any) string {
	text := must.Get(yaml.Dump(map[string]any{key: value}, yaml.WithLineWidth(-1), yaml.WithCompactSeqIndent(false)))
	return strings.TrimSuffix(string(text), "\n")
}
