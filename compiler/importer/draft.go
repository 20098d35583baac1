package importer

import (
	"fmt"
	"strings"

	"datum/schema"
)

// draft is a document in the making.
type draft struct {
	typeName, name string
	fields         []*field
	notes          []string
	isLeftOut      bool
}

type field struct {
	key   string
	value any
	// isLeftOut turns the field into a comment.
	isLeftOut bool
	// dependents make no sense without this field.
	dependents []*field
}

func newDraft(typeName, name string) *draft {
	d := &draft{typeName: typeName, name: name}
	if !schema.IsAccountName(name) {
		d.leaveOut(nil, "Datum takes only names of a letter or _, then letters, digits, _ . or -, 32 at most")
	}
	return d
}

func (d *draft) set(key string, value any) *field {
	d.fields = append(d.fields, &field{key: key, value: value})
	return d.fields[len(d.fields)-1]
}

// setText is set for whatever bytes the host has in a field.
func (d *draft) setText(key, text string) *field {
	f := d.set(key, printable(text))
	if problem := textProblem(text); problem != "" {
		d.leaveOut(f, "it "+problem)
	}
	return f
}

func (d *draft) notef(format string, args ...any) {
	d.notes = append(d.notes, printable(fmt.Sprintf("%s: %s", schema.NewRef(d.typeName, d.name), fmt.Sprintf(format, args...))))
}

// leaveOut takes nil for the whole document.
func (d *draft) leaveOut(f *field, reason string) {
	if f == nil {
		d.isLeftOut = true
		d.notef("it is left out: %s", reason)
		return
	}
	f.isLeftOut = true
	d.notef("%s is left out: %s", f.key, reason)
	d.leaveOutDependents(f)
}

func (d *draft) makeDependent(dependent, on *field) {
	on.dependents = append(on.dependents, dependent)
	d.leaveOutDependents(on)
}

func (d *draft) leaveOutDependents(f *field) {
	for _, dependent := range f.dependents {
		if f.isLeftOut && !dependent.isLeftOut {
			d.leaveOut(dependent, "it needs "+f.key)
		}
	}
}

// line is one line of the output and what it belongs to.
type line struct {
	text  string
	draft *draft
	field *field
}

func (d *draft) lines() []line {
	lines := []line{{text: "---", draft: d}}
	for _, note := range d.notes {
		lines = append(lines, line{text: "# " + note, draft: d})
	}
	if d.isLeftOut {
		return lines
	}
	for _, text := range []string{"datum: v1alpha1", "type: " + d.typeName, asYAML("name", d.name), "desired:", "  state: present"} {
		lines = append(lines, line{text: text, draft: d})
	}
	for _, f := range d.fields {
		for text := range strings.SplitSeq(asYAML(f.key, f.value), "\n") {
			if f.isLeftOut {
				text = "# " + text
			}
			lines = append(lines, line{"  " + text, d, f})
		}
	}
	return lines
}
