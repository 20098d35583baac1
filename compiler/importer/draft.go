package importer

import (
	"fmt"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"datum/compiler/report"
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
}

func (d *draft) ref() schema.Ref { return schema.NewRef(d.typeName, d.name) }

func (d *draft) set(key string, value any) *field {
	d.fields = append(d.fields, &field{key: key, value: value})
	return d.fields[len(d.fields)-1]
}

// setID leaves what is no number for the schema to refuse.
func (d *draft) setID(key, id string) {
	if number, err := strconv.ParseInt(id, 10, 64); err == nil {
		d.set(key, number)
	} else {
		d.set(key, id)
	}
}

func (d *draft) notef(format string, args ...any) {
	d.notes = append(d.notes, fmt.Sprintf(format, args...))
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
		lines = append(lines, line{text: comment(string(d.ref()) + ": " + note), draft: d})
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
				text = comment(text)
			}
			lines = append(lines, line{"  " + text, d, f})
		}
	}
	return lines
}

func comment(text string) string {
	return "# " + strings.Map(func(char rune) rune {
		if char == 0xfeff || char >= 0xfffe && char <= 0xffff {
			return '\ufffd' // YAML allows these not even in a comment.
		}
		return char
	}, report.Visible(text))
}

func asYAML(key string, value any) string {
	text, err := yaml.Dump(map[string]any{key: value}, yaml.WithLineWidth(-1), yaml.WithCompactSeqIndent(false))
	if err != nil {
		panic(err)
	}
	return strings.TrimSuffix(string(text), "\n")
}
