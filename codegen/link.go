package codegen

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"datum/schema"
	"datum/schema/memo"
)

// hooks are the stages at which the planner calls HOOK_Type, if a type has it.
var hooks = []string{"prepare", "compare", "revoke", "observe", "cover"}

// guardedLine is an awk statement that runs only for entries with some field.
// It takes in an else that follows, since such a line must stay.
var guardedLine = regexp.MustCompile(`(?m)^\t+if \(has\("(\w+)"\)\) [^{\n]*\n(\s*else\b)?`)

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
var runtimes memo.Table[string, string]

func (f features) String() string { return strings.Join(slices.Sorted(maps.Keys(f)), " ") }

// runtimeFor returns the functions that these features reach, and no others.
func runtimeFor(used features) string {
	return runtimes.Get(used.String(), func() string { return link(used).String() })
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

const plannerComment = `
# =============================================================================
# The planner, in awk, reads the host and names the functions above that must run.
`

func (l linked) String() string {
	var out printer
	out.WriteString("\n# The programs that must be there before anything is read, or changed.\n")
	out.assign("reading_tools", l.readingTools)
	out.assign("changing_tools", l.changingTools)
	out.WriteString("\n" + join(l.shell))
	out.WriteString(plannerComment)
	out.assign("planner", l.planner)
	return out.String()
}

func withoutUnused(functions []function, used features) []function {
	functions = slices.Clone(functions)
	for i, f := range functions {
		functions[i].text = guardedLine.ReplaceAllStringFunc(f.text, func(line string) string {
			if match := guardedLine.FindStringSubmatch(line); used[match[1]] || match[2] != "" {
				return line
			}
			return ""
		})
	}
	return functions
}

const generatedTopic = "# What the compiler wrote for the types in this manifest."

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

const topicRule = "# -----------------------------------------------------------------------------\n"

// join puts each function under its topic, and the topics in the order of their first functions.
func join(functions []function) string {
	var topics, texts []string
	under := map[string][]string{}
	for _, f := range functions {
		if under[f.topic] == nil {
			topics = append(topics, f.topic)
		}
		under[f.topic] = append(under[f.topic], requirement.ReplaceAllString(f.text, ""))
	}
	for _, topic := range topics {
		texts = append(append(texts, topicRule+cmp.Or(topic, generatedTopic)+"\n"), under[topic]...)
	}
	return strings.Join(texts, "\n")
}
