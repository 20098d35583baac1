package report

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"datum/compiler/load"
	"datum/schema"
)

var (
	// A finding about one field must not show a secret that shares its line.
	secretKey = regexp.MustCompile(`(?i)\b(passw\w*|content)["']?\s*:`)
	token     = regexp.MustCompile(`^("[^"]*"|'[^']*'|[\w./-]+\[[^\]]*\]|[^\s,\]}]*[^\s,:\]}])`)
	notTab    = regexp.MustCompile(`[^\t]`)
)

// sourceLines splits one file at a time, since findings come sorted by file.
type sourceLines struct {
	texts map[string][]byte
	file  string
	lines []string
}

// excerpt returns a finding's line, and marks that underline its place.
func (s *sourceLines) excerpt(finding schema.Finding) (line, marks string, ok bool) {
	const longest = 300
	if finding.File != s.file {
		s.file, s.lines = finding.File, strings.Split(load.Text(s.texts[finding.File]), "\n")
	}
	if finding.Private || finding.Line < 1 || finding.Line > len(s.lines) {
		return "", "", false
	}
	line = strings.TrimRight(s.lines[finding.Line-1], "\r ")
	if line == "" || len(line) > longest || secretKey.MatchString(line) || schema.LooksSecret(line) {
		return "", "", false
	}
	chars := []rune(line)
	start := min(max(finding.Column-1, 0), len(chars))
	indent := notTab.ReplaceAllString(Visible(string(chars[:start])), " ")
	width := utf8.RuneCountInString(Visible(token.FindString(string(chars[start:]))))
	return Visible(line), indent + strings.Repeat("^", max(width, 1)), true
}
