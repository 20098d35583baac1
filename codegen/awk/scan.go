package awk

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	blanks       = regexp.MustCompile(`^(?:[ \t]|\\\n|#.*)*`)
	anyToken     = regexp.MustCompile(`^(?:[A-Za-z_]\w*|\d[\w.]*|"(?:\\.|[^"\\\n])*"|&&|\|\||\+\+|--|>>|!~|[-+*/%=!<>]=|(?s:.))`)
	regexToken   = regexp.MustCompile(`^/(?:\\.|\[\^?\]?(?:\[:\w+:\]|\\.|[^\]\n])*\]|[^/\\\n])+/`)
	nameToken    = regexp.MustCompile(`^[A-Za-z_]`)
	numberToken  = regexp.MustCompile(`^(?:0|[1-9]\d*)(?:\.\d+)?$`)
	stringEscape = regexp.MustCompile(`\\(?:[0-7]{1,3}|.)`)
)

// The escapes of strings: each letter, and what it stands for.
const escapeLetters, escapedBytes = `"\nrt`, "\"\\\n\r\t"

// scanner reads one token at a time, since only the parser knows whether a
// slash divides or starts a regular expression.
type scanner struct {
	source string
	start  int    // where token is in source
	token  string // empty at the end
	err    error
}

// advance moves on by a token, and returns the one that it leaves.
func (s *scanner) advance() string {
	left := s.token
	s.start += len(left)
	s.start += len(blanks.FindString(s.source[s.start:]))
	s.token = anyToken.FindString(s.source[s.start:])
	return left
}

// fail keeps the first error and skips to the end, where every loop stops.
func (s *scanner) fail(problem string) {
	if s.err == nil {
		line, _, _ := strings.Cut(s.source[strings.LastIndexByte(s.source[:s.start], '\n')+1:], "\n")
		s.err = fmt.Errorf("awk: %s at %q in: %s", problem, s.token, strings.TrimSpace(line))
	}
	s.start, s.token = len(s.source), ""
}

func (s *scanner) at(tokens ...string) bool { return slices.Contains(tokens, s.token) }

func (s *scanner) accept(tokens ...string) bool {
	found := s.at(tokens...)
	if found {
		s.advance()
	}
	return found
}

func (s *scanner) skip(tokens ...string) {
	for s.at(tokens...) {
		s.advance()
	}
}

func (s *scanner) expect(token string) {
	if !s.accept(token) {
		s.fail("expected " + token)
	}
}

func (s *scanner) atName() bool {
	return nameToken.MatchString(s.token) && !slices.Contains(keywords, s.token)
}

func (s *scanner) name() string {
	if !s.atName() {
		s.fail("expected a name")
	}
	return s.advance()
}

// atCall tells f(x) from the concatenation f (x).
func (s *scanner) atCall() bool {
	return s.atName() && strings.HasPrefix(s.source[s.start+len(s.token):], "(")
}

func (s *scanner) atRegex() bool { return s.at("/", "/=") }

func (s *scanner) regex() *Node {
	whole := regexToken.FindString(s.source[s.start:])
	if whole == "" {
		s.fail("unfinished regular expression")
		return New(None, "")
	}
	s.token = whole
	s.advance()
	return New(Regex, whole[1:len(whole)-1])
}

func (s *scanner) stringLiteral() *Node {
	value := stringEscape.ReplaceAllStringFunc(s.token[1:len(s.token)-1], func(escape string) string {
		if code, err := strconv.ParseUint(escape[1:], 8, 8); err == nil {
			return string([]byte{byte(code)})
		}
		at := strings.Index(escapeLetters, escape[1:])
		if at < 0 {
			s.fail("unknown escape " + escape)
			return ""
		}
		return escapedBytes[at : at+1]
	})
	s.advance()
	return New(String, value)
}
