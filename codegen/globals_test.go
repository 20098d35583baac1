package codegen

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"datum/codegen/awk"
)

// In awk, a variable that a function does not list among its parameters belongs to all files.

// setInSeveralFiles are the globals that are shared on purpose.
var setInSeveralFiles = strings.Fields(`
	changes documents has_acted message notes output overall phase reported state unfinished unsettled_by
	accounts_state asked_groups asked_users knows_primary_users knows_residents needs_no_gshadow sets_hash user_flags
	acts_as_owner compared_paths folder is_assumed is_stat_unsure key_text new_group new_mode new_owner
	path_problem skeleton_of stat_of target_of`)

// alsoLocal are the globals whose names some functions use for locals.
var alsoLocal = []string{"base", "detail", "entry", "folder"}

// global is what the runtime does with one variable.
type global struct {
	setIn             map[string]bool // files
	isArray, isScalar bool
	isPassed          bool // to a function, which may fill it
}

type globals map[string]*global

// of returns the record of a variable. That of a local is thrown away.
func (all globals) of(f sourceFunction, name string) *global {
	g := all[name]
	if isLocal := slices.Contains(f.Params, name); isLocal || g == nil {
		g = &global{setIn: map[string]bool{}}
		if !isLocal {
			all[name] = g
		}
	}
	return g
}

func (all globals) noteUse(f sourceFunction, n *awk.Node) {
	switch {
	case n.Kind == awk.Variable:
		all.of(f, n.Text)
	case n.Kind == awk.Element, n.Kind == awk.In:
		all.of(f, n.Args[0].Text).isArray = true
	case n.Kind == awk.ForIn, n.Is(awk.Builtin, "split"):
		all.of(f, n.Args[1].Text).isArray = true
	case n.Kind == awk.Call:
		for _, arg := range n.Args {
			if arg.Kind == awk.Variable {
				all.of(f, arg.Text).isPassed = true
			}
		}
	}
}

func (all globals) noteWrite(f sourceFunction, n *awk.Node) {
	switch target := n.Target(); {
	case target == nil || target.Kind == awk.Field:
	case target.Kind == awk.Element:
		all.of(f, target.Args[0].Text).setIn[f.file] = true
	default:
		g := all.of(f, target.Text)
		g.setIn[f.file] = true
		g.isScalar = g.isScalar || n.Kind != awk.Delete && !n.Is(awk.Builtin, "split")
	}
}

func findGlobals(functions []sourceFunction) globals {
	all := globals{}
	starters := slices.DeleteFunc(slices.Clone(shellFunctions()), func(f function) bool { return !strings.Contains(f.text, `"$planner"`) })
	for _, input := range plannerInput.FindAllStringSubmatch(join(starters), -1) {
		all[input[1]] = &global{setIn: map[string]bool{"the shell": true}, isScalar: true}
	}
	for _, f := range functions {
		for n := range f.Body.All() {
			all.noteUse(f, n)
			all.noteWrite(f, n)
		}
	}
	return all
}

func TestGlobalsDoNotClash(t *testing.T) {
	for name, g := range findGlobals(parseAwkFiles(t)) {
		files := strings.Join(slices.Sorted(maps.Keys(g.setIn)), " and ")
		switch {
		case awk.IsSpecial(name):
		case g.isArray && g.isScalar:
			t.Errorf("%s is both an array and a scalar; it is set in %s", name, files)
		case len(g.setIn) > 1 && !slices.Contains(setInSeveralFiles, name):
			t.Errorf("%s is set in %s; make it local, rename it, or list it in setInSeveralFiles", name, files)
		case len(g.setIn) == 0 && (!g.isArray || !g.isPassed):
			t.Errorf("%s is read, but nothing sets it", name)
		}
	}
}

func TestNoLocalIsLeftUndeclared(t *testing.T) {
	functions := parseAwkFiles(t)
	for name, g := range findGlobals(functions) {
		at := slices.IndexFunc(functions, func(f sourceFunction) bool { return slices.Contains(f.Params, name) })
		if at >= 0 && !slices.Contains(alsoLocal, name) {
			t.Errorf("%s is local in %s, but set as a global in %q; add it to the parameters there, or rename one",
				name, functions[at].Name, slices.Sorted(maps.Keys(g.setIn)))
		}
	}
}

// awk refuses such a program, but only in a script that holds both.
func TestNoVariableIsNamedLikeAFunction(t *testing.T) {
	all := append(generated(nil), awkFunctions()...)
	for _, f := range parseAwkFiles(t) {
		names := slices.Clone(f.Params)
		for n := range f.Body.All() {
			if n.Kind == awk.Variable {
				names = append(names, n.Text)
			}
		}
		for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
			if hasFunction(all, name) {
				t.Errorf("%s: %s has a variable %s, which is also a function", f.file, f.Name, name)
			}
		}
	}
}
