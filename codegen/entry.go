package codegen

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"datum/schema"
	"datum/schema/memo"
)

// entry is a resource as the script hands it to the planner.
type entry struct {
	ref schema.Ref
	// settings are those of own, and then those that depend on the host's other resources.
	settings schema.Entry
	own      ownPart
	// filled names the function for content that only the host can complete.
	filled string
}

// ownPart is as much of an entry as is the same on every host that has the resource.
type ownPart struct {
	settings schema.Entry
	call     []byte
}

// The hosts of a fleet have most of their entries in common, so each piece is printed once.
var (
	ownParts  memo.Table[*schema.Resource, ownPart]
	arguments memo.Table[schema.Setting, []byte]
)

func ownPartOf(resource *schema.Resource) ownPart {
	return ownParts.Get(resource, func() ownPart {
		settings, start := resource.Desired.Entry(), call("resource", escape(string(resource.Ref)))
		for _, setting := range settings {
			start.Args = append(start.Args, argument(setting))
		}
		return ownPart{settings, printed(start)}
	})
}

func argument(setting schema.Setting) *syntax.Word {
	field := &syntax.Lit{Value: setting.Field + "="}
	return &syntax.Word{Parts: append([]syntax.WordPart{field}, word(escape(setting.Value)).Parts...)}
}

func entryOf(step schema.Step, files *contents) entry {
	own := ownPartOf(step.Resource)
	e := entry{ref: step.Ref, own: own, settings: slices.Grow(slices.Clip(own.settings), len(step.Notices)+2)}
	for _, notice := range step.Notices {
		e.add("notify", notice)
	}
	if len(step.Needs) > 0 {
		needs := make([]string, len(step.Needs))
		for i, ref := range step.Needs {
			needs[i] = string(ref)
		}
		e.add("needs", strings.Join(needs, " "))
	}
	if holder, ok := step.Desired.(schema.ContentHolder); ok && holder.Payload() != nil {
		function := files.function(step.Ref, holder.Payload())
		e.add("content", function)
		if holder.Payload().Secrets() != nil {
			e.filled = function
			files.used["filled_digest"] = true
		}
	}
	files.used.add(step.Type, e.settings)
	return e
}

func (e *entry) add(field, value string) {
	e.settings = append(e.settings, schema.Setting{Field: field, Value: value})
}

func (e entry) write(out *printer) {
	out.Write(e.own.call)
	for _, setting := range e.settings[len(e.own.settings):] {
		out.WriteByte(' ')
		out.Write(arguments.Get(setting, func() []byte { return printed(argument(setting)) }))
	}
	out.WriteByte('\n')
}

// writeManifest writes the function that lists the entries, through templates where there are any.
func writeManifest(out *printer, entries []entry, templates map[string]*template) {
	out.WriteString("\nmanifest() {\n")
	for len(entries) > 0 {
		var t *template
		if templates != nil {
			t = templates[entries[0].shape()]
		}
		count := 1
		out.WriteByte('\t')
		if t == nil {
			entries[0].write(out)
		} else {
			for count < len(entries) && entries[count-1].filled == "" && templates[entries[count].shape()] == t {
				count++
			}
			out.node(t.call(entries[:count]))
		}
		if filled := entries[count-1].filled; filled != "" {
			out.WriteByte('\t')
			out.node(call("filled_digest", filled))
		}
		entries = entries[count:]
	}
	out.WriteString("}\n")
}
