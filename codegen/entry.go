package codegen

import (
	"bytes"
	"slices"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"

	"datum/schema"
)

// entry is a resource as the script hands it to the planner.
type entry struct {
	ref      schema.Ref
	settings schema.Entry
	// filled names the function for content that only the host can complete.
	filled string
}

func entryOf(step schema.Step, files *contents) entry {
	e := entry{ref: step.Ref, settings: step.Desired.Entry()}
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

// lines remembers the last entry that was printed for each reference, since the
// hosts of a fleet have most of them in common.
var lines sync.Map

type printedEntry struct {
	settings schema.Entry
	line     []byte
}

func (e entry) line() []byte {
	if last, ok := lines.Load(e.ref); ok && slices.Equal(last.(printedEntry).settings, e.settings) {
		return last.(printedEntry).line
	}
	out := printers.Get().(*printer)
	defer printers.Put(out)
	out.Reset()
	out.node(e.call())
	line := bytes.Clone(out.Bytes())
	lines.Store(e.ref, printedEntry{e.settings, line})
	return line
}

var printers = sync.Pool{New: func() any { return new(newPrinter()) }}

func (e entry) call() *syntax.CallExpr {
	resource := call("resource", escape(string(e.ref)))
	for _, setting := range e.settings {
		argument := &syntax.Word{Parts: []syntax.WordPart{&syntax.Lit{Value: setting.Field + "="}}}
		argument.Parts = append(argument.Parts, word(escape(setting.Value)).Parts...)
		resource.Args = append(resource.Args, argument)
	}
	return resource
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
			out.Write(entries[0].line())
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
