package codegen

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"datum/schema"
)

// hooks are the stages at which the planner calls HOOK_Type, if a type has it.
var hooks = []string{"prepare", "compare", "revoke", "observe", "cover"}

// guardedLine is an awk statement that runs only for entries with some field.
var guardedLine = regexp.MustCompile(`(?m)^\t+if \(has\("(\w+)"\)\) [^{\n]*\n`)

// features is the set of types, fields and shell functions that a manifest uses.
type features map[string]bool

func (f features) add(typeName string, entry schema.Entry) {
	f[typeName] = true
	for _, setting := range entry {
		f[setting.Field] = true
		if setting.Field == "validate" {
			f["validate_"+setting.Value] = true
		}
	}
}

// runtimes lets the hosts of a fleet share the work of linking.
var runtimes sync.Map

func shared(key string, work func() string) string {
	once, _ := runtimes.LoadOrStore(key, sync.OnceValue(work))
	return once.(func() string)()
}

func (f features) String() string { return strings.Join(slices.Sorted(maps.Keys(f)), " ") }

// runtimeFor returns the functions that these features reach, and no others.
func runtimeFor(used features) string {
	return shared(used.String(), func() string { return link(used).String() })
}

// linked is the runtime of one script.
type linked struct {
	readingTools, changingTools string
	shell                       []function
	planner                     string
}

func link(used features) linked {
	awk := reachable(append(withoutUnused(awkFunctions(), used), generated(used)...), []string{"main"})
	roots := []string{"main", "resource"}
	for _, f := range awk {
		roots = append(roots, f.steps()...)
	}
	roots = append(roots, slices.Sorted(maps.Keys(used))...)
	shell := reachable(shellFunctions(), roots)

	changing := shell
	if used["Package"] {
		// A package may bring any tool that the run does not need before it.
		changing = reachable(shellFunctions(), []string{"main"})
	}
	return linked{toolsOf(awk), toolsOf(changing), shell, "\n" + join(awk) + "\nBEGIN { main() }\n"}
}

func (l linked) String() string {
	out := newPrinter()
	out.assign("reading_tools", l.readingTools)
	out.assign("changing_tools", l.changingTools)
	out.WriteString("\n" + join(l.shell))
	out.WriteString("\n# The planner only reads. It names the functions above that the shell must run.\n")
	out.assign("planner", l.planner)
	return out.String()
}

func withoutUnused(functions []function, used features) []function {
	functions = slices.Clone(functions)
	for i, f := range functions {
		functions[i].text = guardedLine.ReplaceAllStringFunc(f.text, func(line string) string {
			if used[guardedLine.FindStringSubmatch(line)[1]] {
				return line
			}
			return ""
		})
	}
	return functions
}

// generated has the dispatchers, which stand in for the indirect calls that awk
// lacks, and what the runtime shares with the compiler.
func generated(used features) []function {
	privileged := "function is_privileged(group) {\n\treturn group ~ /^(" + strings.Join(schema.PrivilegedGroups, "|") + ")$/\n}\n"
	functions := []function{{name: "is_privileged", text: privileged}, repositoryPath()}
	for _, hook := range hooks {
		var calls strings.Builder
		for _, f := range awkFunctions() {
			if typeName, isHook := strings.CutPrefix(f.name, hook+"_"); isHook && used[typeName] && isCapital(typeName[0]) {
				fmt.Fprintf(&calls, "\tif (type == %q) %s()\n", typeName, f.name)
			}
		}
		functions = append(functions, function{name: hook, text: fmt.Sprintf("function %s() {\n%s}\n", hook, &calls)})
	}
	return functions
}

func repositoryPath() function {
	var cases strings.Builder
	for _, file := range schema.RepositoryPaths {
		before, after, _ := strings.Cut(file.Pattern, "*")
		fmt.Fprintf(&cases, "\tif (role == %q) return %q want(\"id\") %q\n", file.Role, before, after)
	}
	return function{name: "repository_path", text: fmt.Sprintf("function repository_path(role) {\n%s}\n", &cases)}
}

func isCapital(char byte) bool { return char >= 'A' && char <= 'Z' }

// reachable returns the functions that the roots lead to, each after its first
// caller, so that the script reads from the top down.
func reachable(functions []function, roots []string) (reached []function) {
	unreached := map[string]function{}
	for _, f := range functions {
		unreached[f.name] = f
	}
	var visit func(names []string)
	visit = func(names []string) {
		for _, name := range names {
			if f, ok := unreached[name]; ok {
				delete(unreached, name)
				reached = append(reached, f)
				visit(f.mentions())
			}
		}
	}
	visit(roots)
	return reached
}

func toolsOf(functions []function) string {
	var tools []string
	for _, f := range functions {
		tools = append(tools, f.tools()...)
	}
	slices.Sort(tools)
	return strings.Join(slices.Compact(tools), " ")
}

func join(functions []function) string {
	texts := make([]string, len(functions))
	for i, f := range functions {
		texts[i] = requirement.ReplaceAllString(f.text, "")
	}
	return strings.Join(texts, "\n")
}
