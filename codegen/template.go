package codegen

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

const (
	// nameMark stands for the name of a resource within its values. Escaped text cannot hold it.
	nameMark = "\x00"
	// fewestForTemplate is how many entries it takes for a template to pay for itself.
	fewestForTemplate = 4
)

// template is a shell function that holds what some entries have in common. It
// takes the names of resources, and then for each what is particular to its values.
type template struct {
	name    string
	entries []entry
	frames  []frame // one for each field
	columns []int   // the fields whose middles a call gives
}

// frame is the start and end that values share.
type frame struct {
	start, end string
	middles    []string // what is left of each value
	// column is the place among an entry's values that holds the middle, counted from 1, or 0 if there is none.
	column int
}

// shape is the same for entries that can share a template.
func (e entry) shape() string {
	shape, _ := e.parts()
	for _, setting := range e.settings {
		shape += " " + setting.Field
	}
	return shape
}

// parts takes the escaped reference apart.
func (e entry) parts() (typeName, name string) {
	typeName, name, _ = strings.Cut(strings.TrimSuffix(escape(string(e.ref)), "]"), "[")
	return typeName, name
}

func (e entry) marked(field int) string {
	_, name := e.parts()
	return strings.ReplaceAll(escape(e.settings[field].Value), name, nameMark)
}

// writeTemplates defines a template for each shape that is common enough, and returns them by shape.
func writeTemplates(out *printer, entries []entry) map[string]*template {
	alike := map[string][]entry{}
	for _, e := range entries {
		alike[e.shape()] = append(alike[e.shape()], e)
	}
	templates := map[string]*template{}
	for _, shape := range slices.Sorted(maps.Keys(alike)) {
		if len(alike[shape]) < fewestForTemplate {
			continue
		}
		t := &template{name: fmt.Sprint("template", len(templates)), entries: alike[shape]}
		for field := range t.entries[0].settings {
			t.addFrame(field)
		}
		templates[shape] = t
		t.define(out)
	}
	return templates
}

func (t *template) addFrame(field int) {
	values := make([]string, len(t.entries))
	for i, e := range t.entries {
		values[i] = e.marked(field)
	}
	f := frame{start: values[0]}
	for _, value := range values {
		for !strings.HasPrefix(value, f.start) {
			f.start = f.start[:len(f.start)-1]
		}
	}
	f.end = values[0][len(f.start):]
	for _, value := range values {
		for !strings.HasSuffix(value[len(f.start):], f.end) {
			f.end = f.end[1:]
		}
	}
	for _, value := range values {
		f.middles = append(f.middles, f.middle(value))
	}
	// Fields may differ in the same way, as groups and the needs that they imply do.
	if twin := slices.IndexFunc(t.frames, func(other frame) bool { return slices.Equal(other.middles, f.middles) }); twin >= 0 {
		f.column = t.frames[twin].column
	} else if strings.Join(f.middles, "") != "" {
		t.columns = append(t.columns, field)
		f.column = len(t.columns)
	}
	t.frames = append(t.frames, f)
}

func (f frame) middle(value string) string { return value[len(f.start) : len(value)-len(f.end)] }

// The caller has set IFS to what parts the fields, and has turned off patterns.
// Each turn shifts its values away, which leaves the next ones in the same places.
const templateText = `%s() {
	entry_glue=$IFS IFS=' '
	for entry_name in $1; do
		IFS=$entry_glue
		%s
		shift %d
	done
}
`

func (t *template) define(out *printer) {
	typeName, _ := t.entries[0].parts()
	resource := &syntax.CallExpr{Args: []*syntax.Word{word("resource"), {Parts: withName(typeName + "[" + nameMark + "]")}}}
	for field, f := range t.frames {
		parts := withName(t.entries[0].settings[field].Field + "=" + f.start)
		if f.column > 0 {
			parts = slices.Concat(parts, []syntax.WordPart{parameter(strconv.Itoa(1 + f.column))}, withName(f.end))
		}
		resource.Args = append(resource.Args, &syntax.Word{Parts: parts})
	}
	fmt.Fprintf(out, templateText, t.name, printed(resource), len(t.columns))
}

// call lists the names apart from the values, since the same list often comes
// again, as for users and their keys, and then compresses to almost nothing.
func (t *template) call(run []entry) *syntax.CallExpr {
	var names []string
	var values []*syntax.Word
	for _, e := range run {
		_, name := e.parts()
		names = append(names, name)
		for _, field := range t.columns {
			values = append(values, word(strings.ReplaceAll(t.frames[field].middle(e.marked(field)), nameMark, name)))
		}
	}
	use := call(t.name, strings.Join(names, " "))
	use.Args = append(use.Args, values...)
	return use
}

func withName(marked string) (parts []syntax.WordPart) {
	for i, piece := range strings.Split(marked, nameMark) {
		if i > 0 {
			parts = append(parts, parameter("entry_name"))
		}
		if piece != "" {
			parts = append(parts, word(piece).Parts...)
		}
	}
	return parts
}

func parameter(name string) syntax.WordPart {
	return &syntax.DblQuoted{Parts: []syntax.WordPart{&syntax.ParamExp{Param: &syntax.Lit{Value: name}}}}
}
