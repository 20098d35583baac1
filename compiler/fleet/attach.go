package fleet

import (
	"path"

	"datum/compiler/load"
	"datum/schema"
	"datum/schema/memo"
)

const contentRule = "content"

// attachments reads the files that documents name, each once.
type attachments struct {
	files    load.Files
	contents memo.Table[attachmentKey, attachment]
}

type attachmentKey struct {
	root, file string
	isCarried  bool
}

type attachment struct {
	content *schema.Content
	err     error
}

func (p *Part) fileNamed(name string) string { return path.Join(p.Base(), name) }

// attach returns a field's value with the content of the file that it names.
func (a *attachments) attach(part *Part, field string, node *schema.Node) (*schema.Node, []schema.Finding) {
	file := part.fileNamed(node.Text)
	isCarried := schema.TypeNamed(part.Type).Attachments[field] == schema.Carried
	read := a.contents.Get(attachmentKey{part.Root, file, isCarried}, func() attachment {
		resolved, err := a.files.ResolveInside(part.Root, file)
		if err != nil {
			return attachment{err: err}
		}
		if isCarried {
			cargo, err := a.files.Cargo(resolved, path.Ext(file))
			if err != nil {
				return attachment{err: err}
			}
			return attachment{content: &schema.Content{SHA256: cargo.Name, Cargo: cargo}}
		}
		data, err := a.files.Read(resolved, load.ContentLimit)
		content := schema.NewContent(schema.Piece{Text: string(data)})
		content.File = a.files.Name(file)
		return attachment{content, err}
	})
	if read.err != nil {
		finding := schema.Errorf(contentRule, node.Pos, "cannot read %s %q: %v", field, node.Text, read.err)
		return &schema.Node{Kind: schema.Invalid, Pos: node.Pos}, []schema.Finding{finding.About(part.Ref(), "")}
	}
	attached := *node
	attached.Attached = read.content
	return &attached, nil
}

// prepare does for a part what needs no host. So it is checked even if it is
// overridden, or in a layer that no host matches.
func (f *Fleet) prepare(part *Part) (findings []schema.Finding) {
	part.tree = part.Node
	for _, field := range part.Desired() {
		value := field.Value
		var found []schema.Finding
		if secret := misplacedSecret(value); secret != nil {
			finding := schema.Errorf(substitutionRule, secret.Pos, "{{ secrets.NAME }} works only in a template file; use template or secretRef")
			value, found = &schema.Node{Kind: schema.Invalid, Pos: value.Pos}, []schema.Finding{finding.About(part.Ref(), "")}
		} else if schema.TypeNamed(part.Type).Attachments[field.Key] != 0 && value.Value != nil {
			value, found = f.files.attach(part, field.Key, value)
		}
		if value != field.Value {
			part.tree = part.tree.With("desired", part.tree.Get("desired").With(field.Key, value))
		}
		findings = append(findings, found...)
	}
	return append(findings, rivalFields(part.tree)...)
}
