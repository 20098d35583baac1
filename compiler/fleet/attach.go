package fleet

import (
	"path"
	"slices"

	"datum/compiler/load"
	"datum/schema"
	"datum/schema/memo"
	"datum/schema/pgp"
)

const contentRule = "content"

// attachments reads the files that documents name, each once.
type attachments struct {
	files    load.Files
	contents memo.Table[attachmentKey, attachment]
}

type attachmentKey struct {
	root, file string
	use        schema.Attachment
}

type attachment struct {
	content *schema.Content
	err     error
	// mistakes are those of a template that show without a host.
	mistakes []schema.Finding
}

// FilesRead lists the paths of the manifests and of the files that they name, with load.Stdin for that.
func (f *Fleet) FilesRead() (files []string) {
	for _, document := range f.tree.Documents {
		if name := document.Pos.File; name == load.StdinName {
			files = append(files, load.Stdin)
		} else {
			files = append(files, f.tree.Files.Path(name))
		}
	}
	for key := range f.files.contents.Keys() {
		files = append(files, key.file)
	}
	slices.Sort(files)
	return slices.Compact(files)
}

func (p *Part) fileNamed(name string) string { return path.Join(p.Base(), name) }

// attach returns a field's value with the content of the file that it names.
func (a *attachments) attach(part *Part, field string, node *schema.Node) (_ *schema.Node, findings []schema.Finding) {
	key := attachmentKey{part.Root, part.fileNamed(node.Text), schema.TypeNamed(part.Type).Attachments[field]}
	read := a.contents.Get(key, func() attachment { return a.read(key) })
	if read.err != nil {
		read.mistakes = []schema.Finding{schema.Errorf(contentRule, node.Pos, "cannot read %s %q: %v", field, node.Text, read.err)}
	}
	for _, mistake := range read.mistakes {
		findings = append(findings, mistake.About(part.Ref(), ""))
	}
	if findings != nil {
		return &schema.Node{Kind: schema.Invalid, Pos: node.Pos}, findings
	}
	attached := *node
	attached.Attached = read.content
	return &attached, nil
}

func (a *attachments) read(key attachmentKey) (read attachment) {
	resolved, err := a.files.ResolveInside(key.root, key.file)
	if err != nil {
		return attachment{err: err}
	}
	if key.use == schema.Carried {
		cargo, err := a.files.Cargo(resolved, path.Ext(key.file))
		if err != nil {
			return attachment{err: err}
		}
		return attachment{content: &schema.Content{SHA256: cargo.Name, Cargo: cargo}}
	}
	data, err := a.files.Read(resolved, load.ContentLimit)
	if err == nil && key.use == schema.PublicKeys {
		data, err = pgp.PublicKeys(data)
	}
	read = attachment{content: schema.NewContent(schema.Piece{Text: string(data)}), err: err}
	read.content.File = a.files.Name(key.file)
	if key.use == schema.Substituted {
		read.mistakes = misspeltSecrets(read.content)
	}
	return read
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
