package codegen

import (
	"embed"
	"fmt"
	"io/fs"
	"regexp"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"

	"datum/schema/must"
)

//go:embed runtime
var runtimeFiles embed.FS

// function is one function of the runtime, with the comment above it.
type function struct {
	name, text string
	// topic is the comment at the top of its file.
	topic string
}

var (
	awkFunction = regexp.MustCompile(`(?ms)^(?:#[^\n]*\n)*function (\w+)\(.*?^}\n`)
	identifier  = regexp.MustCompile(`[A-Za-z_]\w*`)
	quotedName  = regexp.MustCompile(`"(\w+)"`)
	comment     = regexp.MustCompile(`(?m)^\s*#.*\n`)
	requirement = regexp.MustCompile(`(?m)^# requires: (.*)\n`)
)

// The runtime's files hold nothing but functions, so any can be left out.
var (
	shellFunctions = sync.OnceValue(func() []function { return readFunctions("runtime/*.sh", splitShell) })
	awkFunctions   = sync.OnceValue(func() []function { return readFunctions("runtime/*.awk", splitAwk) })
)

func readFunctions(pattern string, split func(name, text string) []function) (functions []function) {
	for _, name := range must.Get(fs.Glob(runtimeFiles, pattern)) {
		text := string(must.Get(runtimeFiles.ReadFile(name)))
		topic, _, _ := strings.Cut(text, "\n\n")
		for _, f := range split(name, text) {
			f.topic = topic
			functions = append(functions, f)
		}
	}
	return functions
}

func splitShell(name, text string) (functions []function) {
	parser := syntax.NewParser(syntax.Variant(syntax.LangPOSIX), syntax.KeepComments(true))
	for _, statement := range must.Get(parser.Parse(strings.NewReader(text), name)).Stmts {
		declaration, isFunction := statement.Cmd.(*syntax.FuncDecl)
		if !isFunction {
			panic(fmt.Sprintf("%s:%s: a runtime file may hold only functions", name, statement.Pos()))
		}
		// A blank line parts the file's own comment from the first function's.
		start := strings.LastIndex(text[:statement.Pos().Offset()], "\n\n") + 2
		functions = append(functions, function{
			name: declaration.Name.Value,
			text: text[start:statement.End().Offset()] + "\n",
		})
	}
	return functions
}

func splitAwk(_, text string) (functions []function) {
	for _, match := range awkFunction.FindAllStringSubmatch(text, -1) {
		functions = append(functions, function{name: match[1], text: match[0]})
	}
	return functions
}

// mentions lists the words in the function's code, any of which may be a call.
func (f function) mentions() []string {
	return identifier.FindAllString(comment.ReplaceAllString(f.text, ""), -1)
}

// steps lists the words that an awk function quotes, any of which may name a
// shell function for the planner to ask for.
func (f function) steps() (names []string) {
	for _, match := range quotedName.FindAllStringSubmatch(f.text, -1) {
		names = append(names, match[1])
	}
	return names
}

// tools lists the programs that the function's "# requires:" line names.
func (f function) tools() []string {
	if match := requirement.FindStringSubmatch(f.text); match != nil {
		return strings.Fields(match[1])
	}
	return nil
}
