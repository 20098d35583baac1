package codegen

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// As much of awk as the tests of the runtime need: its words, and what is done to each.

type awkFunction struct {
	name, comment string
	file          sourceFile
	params        []string
	tokens        []string
}

var (
	awkDefinition = regexp.MustCompile(`(?ms)^((?:#[^\n]*\n)*)function (\w+)\(([^)]*)\) \{\n(.*?)^}\n`)
	awkComment    = regexp.MustCompile(`(?m)^\s*#.*`)
	awkToken      = regexp.MustCompile(`^(?:"(?:[^"\\]|\\.)*"|\w+|\+\+|--|[-+=!<>]=|\S)`)
	awkPattern    = regexp.MustCompile(`^/(?:[^/\\\[]|\\.|\[\^?\]?[^\]]*\])*/`)
	awkWords      = strings.Fields(`if else for while in return continue break delete print printf getline exit
		split sub gsub index substr length match sprintf int close tolower ENVIRON NF RSTART RLENGTH SUBSEP`)
)

var awkFunctions = sync.OnceValue(func() (functions []awkFunction) {
	for _, m := range modules() {
		for _, file := range m.awk {
			for _, match := range awkDefinition.FindAllStringSubmatch(file.text, -1) {
				params := strings.Fields(strings.ReplaceAll(match[3], ",", " "))
				functions = append(functions, awkFunction{match[2], match[1], file, params, awkTokens(match[4])})
			}
		}
	}
	return functions
})

func awkTokens(code string) (tokens []string) {
	for code = strings.TrimSpace(awkComment.ReplaceAllString(code, "")); code != ""; {
		token := awkToken.FindString(code)
		if token == "/" && slices.Contains(strings.Fields("( , ~ ! & |"), tokens[len(tokens)-1]) {
			token = awkPattern.FindString(code)
		}
		tokens = append(tokens, token)
		rest := code[len(token):]
		// A name is a call only if the bracket touches it.
		if isName(token) && strings.HasPrefix(rest, " (") && !slices.Contains(awkWords, token) {
			tokens = append(tokens, " ")
		}
		code = strings.TrimSpace(rest)
	}
	return tokens
}

var isName = regexp.MustCompile(`^[A-Za-z_]\w*$`).MatchString

func (f awkFunction) token(i int) string {
	if i < 0 || i >= len(f.tokens) {
		return ""
	}
	return f.tokens[i]
}

// after returns the place of the token that follows the brackets which open at i.
func (f awkFunction) after(i int) int {
	for depth := 0; ; i++ {
		switch f.tokens[i] {
		case "(", "[":
			depth++
		case ")", "]":
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
}

// awkCall has the tokens of each argument.
type awkCall struct {
	name string
	args [][]string
}

func (f awkFunction) calls() (calls []awkCall) {
	for i, token := range f.tokens {
		if !isName(token) || f.token(i+1) != "(" {
			continue
		}
		call, start, end := awkCall{name: token}, i+2, f.after(i+1)-1
		for at := start; at <= end && end > i+2; at++ {
			switch {
			case at == end || f.tokens[at] == ",":
				call.args, start = append(call.args, f.tokens[start:at]), at+1
			case f.tokens[at] == "(" || f.tokens[at] == "[":
				at = f.after(at) - 1
			}
		}
		calls = append(calls, call)
	}
	return calls
}

func (f awkFunction) variables() (names []string) {
	for i, token := range f.tokens {
		if isName(token) && f.token(i+1) != "(" && !slices.Contains(awkWords, token) {
			names = append(names, token)
		}
	}
	return names
}

// writes lists the variables that it sets, or hands to a function that does.
func (f awkFunction) writes() (names []string) {
	for i, token := range f.tokens {
		if isName(token) && f.sets(i) {
			names = append(names, token)
		}
	}
	for _, call := range f.calls() {
		for place, arg := range call.args {
			if len(arg) > 0 && isName(arg[0]) && changesArgument(call.name, place) {
				names = append(names, arg[0])
			}
		}
	}
	return names
}

// sets reports whether the variable at i is changed there.
func (f awkFunction) sets(i int) bool {
	next := i + 1
	if f.token(next) == "[" {
		next = f.after(next)
	}
	switch f.token(i - 1) {
	case "delete", "getline":
		return true
	case "++", "--":
		// Otherwise the operator belongs to the end of the statement before.
		if f.token(i-2) != "]" && !isName(f.token(i-2)) {
			return true
		}
	}
	return slices.Contains([]string{"=", "+=", "-=", "++", "--"}, f.token(next)) || f.token(i-2) == "for" && f.token(i+1) == "in"
}

func changesArgument(callee string, place int) bool {
	switch callee {
	case "split":
		return place == 1
	case "sub", "gsub":
		return place == 2
	}
	at := slices.IndexFunc(awkFunctions(), func(f awkFunction) bool { return f.name == callee })
	return at >= 0 && place < len(awkFunctions()[at].params) && awkFunctions()[at].fills(awkFunctions()[at].params[place])
}

// fills reports whether a parameter is an array that the function itself changes.
func (f awkFunction) fills(param string) bool {
	for i, token := range f.tokens {
		if token == param && f.token(i+1) == "[" && f.sets(i) {
			return true
		}
	}
	return false
}

// firstStrings lists the strings that the first argument of calls of these functions may start with.
func (f awkFunction) firstStrings(callees ...string) (texts []string) {
	for _, call := range f.calls() {
		if !slices.Contains(callees, call.name) || len(call.args) == 0 {
			continue
		}
		depth := 0
		for i, token := range call.args[0] {
			depth += strings.Count("([", token) - strings.Count(")]", token)
			if token[0] == '"' && depth == 0 && (i == 0 && !slices.Contains(call.args[0], "?") || i > 0 && slices.Contains([]string{"?", ":"}, call.args[0][i-1])) {
				texts = append(texts, token[1:len(token)-1])
			}
		}
	}
	return texts
}

// isArgument reports whether the tokens from start to end are a whole argument of a function of the runtime.
func (f awkFunction) isArgument(start, end int) bool {
	return slices.ContainsFunc(f.calls(), func(call awkCall) bool {
		return !slices.Contains(awkWords, call.name) && slices.ContainsFunc(call.args, func(arg []string) bool {
			return len(arg) == end-start && &arg[0] == &f.tokens[start]
		})
	})
}
