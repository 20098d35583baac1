package planner

import (
	"fmt"
	"maps"
	"regexp"
	"slices"

	"datum/codegen/awk"
)

// How the planner sees the manifest. It keeps each entry as a line in an array.
// One function selects an entry, by setting a variable to its type and an array
// to its fields. Another may select any, but ends with the one that it found.
const (
	entriesArray = "entries"
	selector     = "select_resource"
	restorer     = "prepare_all"
	typeVariable = "type"
	fieldsArray  = "declared"
)

// anyType stands for not knowing which entry is selected, if any is.
const anyType = ""

var (
	plainWord   = regexp.MustCompile(`^[a-z]{0,8}$`)
	fieldSearch = regexp.MustCompile(`^\\037(\w+)=[^|]*$`)
)

// Fields is what the entries of one type hold. Its zero value has no entries.
type Fields struct {
	entries int
	byName  map[string]field
}

type field struct {
	entries int // how many have it
	values  values
}

// Add notes the fields of an entry. Of the values it keeps only plain words,
// such as "present", so that no other text of a manifest can get into code.
func (f *Fields) Add(entry map[string]string) {
	if f.byName == nil {
		f.byName = map[string]field{}
	}
	f.entries++
	for name, text := range entry {
		value := unknown
		if plainWord.MatchString(text) {
			value = only(awk.String, text)
		}
		known := f.byName[name]
		known.entries++
		known.values.add(value)
		f.byName[name] = known
	}
}

// String is the same for Fields that lead to the same program.
func (f *Fields) String() (text string) {
	for _, name := range slices.Sorted(maps.Keys(f.byName)) {
		text += fmt.Sprintln(name, f.byName[name].values, f.mayLack(name))
	}
	return text
}

func (f *Fields) mayLack(name string) bool { return f.byName[name].entries < f.entries }

// lookUp returns what the selected entry may have for a field.
func (p *program) lookUp(typeName string, names values) (found values, mayLack bool) {
	if names.unknown {
		return unknown, true
	}
	for _, name := range names.known {
		for candidate, fields := range p.Types {
			if typeName == anyType || typeName == candidate {
				found.add(fields.byName[name.text].values)
				mayLack = mayLack || fields.mayLack(name.text)
			}
		}
		mayLack = mayLack || typeName == anyType
	}
	return found, mayLack
}

func (p *program) typeValues(typeName string) values {
	if typeName != anyType {
		return only(awk.String, typeName)
	}
	types := unset
	types.add(only(awk.String, ""))
	for _, name := range slices.Sorted(maps.Keys(p.Types)) {
		types.add(only(awk.String, name))
	}
	return types
}

// typeInside returns the type that an if statement tests for, if that lasts
// throughout its first branch.
func (p *program) typeInside(statement *awk.Node) (typeName string, isKnown bool) {
	test := statement.Args[0]
	if !test.Is(awk.Binary, "==") || !test.Args[0].Is(awk.Variable, typeVariable) || test.Args[1].Kind != awk.String {
		return anyType, false
	}
	return test.Args[1].Text, !p.mayReselect(statement.Args[1])
}

// searchesInVain reports whether a node matches an entry against a field that none has.
func (p *program) searchesInVain(f *awk.Function, n *awk.Node) bool {
	if !n.Is(awk.Builtin, "match") || len(n.Args) != 2 || n.Args[1].Kind != awk.Regex || !p.isPure(n.Args[0]) {
		return false
	}
	search := fieldSearch.FindStringSubmatch(n.Args[1].Text)
	isEntry := mentions(n.Args[0], entriesArray) > 0 || n.Args[0].Kind == awk.Field && f.Name == p.entriesReader
	if search == nil || !isEntry {
		return false
	}
	found, _ := p.lookUp(anyType, only(awk.String, search[1]))
	return !found.isReached()
}

func (p *program) mayReselect(n *awk.Node) bool {
	return n.Has(func(n *awk.Node) bool { return n.Kind == awk.Call && p.reselects[n.Text] })
}

// studySelection fails for a program that sees the manifest in any other way.
func (p *program) studySelection() error {
	isFields := func(n *awk.Node) bool { return n.Is(awk.Variable, fieldsArray) }
	for f, n := range p.nodes() {
		changes := written(n) == fieldsArray || written(n) == typeVariable || n.Kind == awk.Call && slices.ContainsFunc(n.Args, isFields)
		if changes && f.Name != selector {
			return fmt.Errorf("awk: %s may change %s or %s, which only %s may", f.Name, typeVariable, fieldsArray, selector)
		}
		if written(n) == entriesArray {
			if p.entriesReader != "" {
				return fmt.Errorf("awk: %s changes %s, which must stay as it was read", f.Name, entriesArray)
			}
			p.entriesReader = f.Name
		}
	}
	p.reselects = map[string]bool{selector: true}
	for known := 0; known != len(p.reselects); {
		known = len(p.reselects)
		for _, f := range p.functions {
			if f.Name != restorer && p.mayReselect(f.Body) {
				p.reselects[f.Name] = true
			}
		}
	}
	return nil
}
