package codegen

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"datum/codegen/awk"
	"datum/codegen/minify/planner"
	"datum/codegen/minify/shell"
	"datum/schema/must"
)

// plannerInput is how the shell sets a variable of the planner.
var plannerInput = regexp.MustCompile(`-v (\w+)=("[^"]*"|\S*)`)

// The function that chooses the command, and what it must then do if there is only one.
const (
	argumentParser = "parse_arguments"
	refuseOthers   = `[ "$mode" = apply ] || refuse_usage "this script can only apply; datum compile makes one that can $mode"` + "\n"
)

// whenApplying is what the planner is told by apply, which refuses --diff and needs root.
var whenApplying = map[string]*awk.Node{
	"mode":    awk.New(awk.String, "apply"),
	"diff":    awk.New(awk.Number, "0"),
	"is_root": awk.New(awk.Number, "1"),
}

// smallRuntimeFor is runtimeFor with a planner that is cut down to these entries.
// It checks for the same tools, so that both refuse the same hosts.
func smallRuntimeFor(used features, entries []entry, options Options) string {
	facts := planner.Facts{Types: fieldsByType(entries)}
	return runtimes.Get(fmt.Sprint(used, facts.Types, options.isApplyOnly()), func() string {
		runtime := link(used)
		for _, match := range plannerInput.FindAllStringSubmatch(join(runtime.shell), -1) {
			facts.Inputs = append(facts.Inputs, match[1])
		}
		if options.isApplyOnly() {
			facts.Fixed = whenApplying
			parser := &runtime.shell[slices.IndexFunc(runtime.shell, func(f function) bool { return f.name == argumentParser })]
			parser.text = strings.TrimSuffix(parser.text, "}\n") + refuseOthers + "}\n"
		}
		runtime.planner = must.Get(planner.Minify(runtime.planner, facts))
		runtime.dropUnusedInputs()
		return runtime.String()
	})
}

func (l *linked) dropUnusedInputs() {
	known := function{text: l.planner}.mentions()
	for i, f := range l.shell {
		if !strings.Contains(f.text, `"$planner"`) {
			continue
		}
		l.shell[i].text = plannerInput.ReplaceAllStringFunc(f.text, func(option string) string {
			if slices.Contains(known, plannerInput.FindStringSubmatch(option)[1]) {
				return option
			}
			return ""
		})
	}
}

func fieldsByType(entries []entry) map[string]*planner.Fields {
	types := map[string]*planner.Fields{}
	for _, e := range entries {
		fields := map[string]string{}
		for _, setting := range e.settings {
			// The planner joins the values of a repeated field.
			if earlier, isRepeated := fields[setting.Field]; isRepeated {
				setting.Value = earlier + "\n" + setting.Value
			}
			fields[setting.Field] = setting.Value
		}
		typeName, _ := e.parts()
		if types[typeName] == nil {
			types[typeName] = &planner.Fields{}
		}
		types[typeName].Add(fields)
	}
	return types
}

func smallShell(script, host, serial string, options Options) string {
	fixed := map[string]string{"host": host, "serial": serial}
	if options.isApplyOnly() {
		fixed["mode"] = "apply"
	}
	return must.Get(shell.Minify(script, fixed))
}
