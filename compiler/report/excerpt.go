package report

import (
	"bufio"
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

// sourceLines reads on through one file at a time, since findings come sorted by place.
type sourceLines struct {
	texts  map[string][]byte
	file   string
	rest   *bufio.Reader
	number int
	line   string
}

// at returns "" for a line that is not there, or too long to show.
func (s *sourceLines) at(pos schema.Pos) string {
	const longest = 300
	if s.rest == nil || pos.File != s.file || pos.Line < s.number {
		*s = sourceLines{texts: s.texts, file: pos.File, rest: bufio.NewReader(load.TextReader(s.texts[pos.File]))}
	}
	for ; s.number < pos.Line; s.number++ {
		line, isCut, _ := s.rest.ReadLine()
		if s.line = strings.TrimRight(string(line), "\r "); len(s.line) > longest || isCut {
			s.line = ""
		}
		for isCut {
			_, isCut, _ = s.rest.ReadLine()
		}
	}
	return s.line
}

// excerpt returns a finding's line, and marks that underline its place.
func (s *sourceLines) excerpt(finding schema.Finding) (line, marks string, ok bool) {
	line = s.at(finding.Pos)
	if finding.Private || line == "" || secretKey.MatchString(line) || schema.LooksSecret(line) {
		return "", "", false
	}
	chars := []rune(line)
	start := min(max(finding.Column-1, 0), len(chars))
	indent := notTab.ReplaceAllString(Visible(string(chars[:start])), " ")
	width := utf8.RuneCountInString(Visible(token.FindString(string(chars[start:]))))
	return Visible(line), indent + strings.Repeat("^", max(width, 1)), true
}
