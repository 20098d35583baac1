package codegen

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"mvdan.cc/sh/v3/syntax"

	"datum/codegen/awk"
	"datum/schema"
)

// The runtime's parts find each other by name, and neither awk nor the shell
// objects to a wrong one before a host runs it. These tests do.

// sourceFunction is an awk function as its file has it, whatever the linker makes of that.
type sourceFunction struct {
	*awk.Function

	file string
}

func readSources(t *testing.T, files fs.FS, pattern string) map[string]string {
	t.Helper()
	names, err := fs.Glob(files, pattern)
	if err != nil || len(names) == 0 {
		t.Fatalf("no %s: %v", pattern, err)
	}
	texts := map[string]string{}
	for _, name := range names {
		text, err := fs.ReadFile(files, name)
		if err != nil {
			t.Fatal(err)
		}
		texts[filepath.Base(name)] = string(text)
	}
	return texts
}

func parseAwkFiles(t *testing.T) (all []sourceFunction) {
	t.Helper()
	for file, text := range readSources(t, runtimeFiles, "runtime/*.awk") {
		functions, err := awk.Parse(text)
		if err != nil {
			t.Fatalf("%s: %v", file, err)
		}
		for _, f := range functions {
			all = append(all, sourceFunction{f, file})
		}
	}
	return all
}

func hasFunction(functions []function, name string) bool {
	return slices.ContainsFunc(functions, func(f function) bool { return f.name == name })
}

func TestTheLinkerFindsEachFunctionOnce(t *testing.T) {
	for _, f := range parseAwkFiles(t) {
		if !hasFunction(awkFunctions(), f.Name) {
			t.Errorf("%s: %s is lost; end every function with } at the start of a line", f.file, f.Name)
		}
	}
	for file, text := range readSources(t, runtimeFiles, "runtime/*.sh") {
		checkShellFile(t, file, text)
	}
	for _, functions := range [][]function{append(generated(nil), awkFunctions()...), shellFunctions()} {
		for i, f := range functions {
			if hasFunction(functions[:i], f.name) {
				t.Errorf("%s is defined twice, and one would replace the other", f.name)
			}
		}
	}
}

func checkShellFile(t *testing.T, file, text string) {
	t.Helper()
	parsed, err := syntax.NewParser(syntax.Variant(syntax.LangPOSIX)).Parse(strings.NewReader(text), file)
	if err != nil {
		t.Fatal(err)
	}
	previousEnd := uint(0)
	for _, statement := range parsed.Stmts {
		if !strings.Contains(text[previousEnd:statement.Pos().Offset()], "\n\n") {
			t.Errorf("%s:%s: the linker needs a blank line before each function and its comment", file, statement.Pos())
		}
		previousEnd = statement.End().Offset()
	}
}

// hookType returns the type in a name such as compare_User, or "".
func hookType(name string) string {
	hook, typeName, _ := strings.Cut(name, "_")
	if slices.Contains(hooks, hook) && typeName != "" && isCapital(typeName[0]) {
		return typeName
	}
	return ""
}

// With no compare hook, a resource would be reported as converged.
func TestEveryTypeHasItsHooks(t *testing.T) {
	for _, descriptor := range schema.Types {
		for _, name := range []string{"compare_" + descriptor.Name, "observe_" + descriptor.Name} {
			if !hasFunction(awkFunctions(), name) {
				t.Errorf("the runtime lacks %s", name)
			}
		}
	}
	for _, f := range awkFunctions() {
		if typeName := hookType(f.name); typeName != "" && !hasFunction(awkFunctions(), "compare_"+typeName) {
			t.Errorf("%s is for a type that has no compare_%s", f.name, typeName)
		}
	}
}

// leadingStrings lists the literals that an expression may start with.
func leadingStrings(n *awk.Node) []string {
	switch n.Kind {
	case awk.String:
		return []string{n.Text}
	case awk.Concat:
		return leadingStrings(n.Args[0])
	case awk.Choice:
		return append(leadingStrings(n.Args[1]), leadingStrings(n.Args[2])...)
	default:
		return nil
	}
}

// firstArguments lists the literals that a function passes first to any of the callees.
func (f sourceFunction) firstArguments(callees ...string) (texts []string) {
	for n := range f.Body.All() {
		if n.Is(awk.Call, callees...) && len(n.Args) > 0 {
			texts = append(texts, leadingStrings(n.Args[0])...)
		}
	}
	return texts
}

func TestEveryStepIsAShellFunction(t *testing.T) {
	for _, f := range parseAwkFiles(t) {
		for _, name := range f.firstArguments("step", "add_step", "step_together", "step_last", "add_to_batch") {
			if name != "true" && !hasFunction(shellFunctions(), name) {
				t.Errorf("%s: %s asks for the step %q, which no shell file defines", f.file, f.Name, name)
			}
		}
	}
}

// goStrings has the quoted words of the code that makes entries.
func goStrings(t *testing.T) map[string]bool {
	t.Helper()
	words, goString := map[string]bool{}, regexp.MustCompile(`"(\w+)"`)
	for _, folder := range []string{".", "../schema"} {
		for file, text := range readSources(t, os.DirFS(folder), "*.go") {
			if strings.HasSuffix(file, "_test.go") {
				continue
			}
			for _, match := range goString.FindAllStringSubmatch(text, -1) {
				words[match[1]] = true
			}
		}
	}
	return words
}

func TestThePlannerAsksOnlyForFieldsThatExist(t *testing.T) {
	known := goStrings(t)
	for _, f := range parseAwkFiles(t) {
		for _, field := range f.firstArguments("has", "want", "differs") {
			if !known[field] {
				t.Errorf("%s: %s asks for the field %q, which no Entry gives", f.file, f.Name, field)
			}
		}
	}
}

func TestEveryFunctionIsInSomeScript(t *testing.T) {
	used := features(goStrings(t))
	for _, f := range shellFunctions() {
		// A File's validate field names these.
		if strings.HasPrefix(f.name, "validate_") {
			used[f.name] = true
		}
	}
	runtime := link(used)
	for _, f := range awkFunctions() {
		if !strings.Contains(runtime.planner, "function "+f.name+"(") {
			t.Errorf("nothing calls the awk function %s", f.name)
		}
	}
	for _, f := range shellFunctions() {
		if !hasFunction(runtime.shell, f.name) {
			t.Errorf("nothing calls the shell function %s, or names it as a step in a plain string", f.name)
		}
	}
}

// Without its if, an else would join the line above.
func TestALineThatAnElseFollowsIsKept(t *testing.T) {
	const kept = "\tif (has(\"a\")) a()\n\telse b()\n"
	if got := withoutUnused([]function{{text: kept + "\tif (has(\"c\")) c()\n"}}, features{})[0].text; got != kept {
		t.Errorf("got %q, want %q", got, kept)
	}
}
