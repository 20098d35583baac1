package fleet

import (
	"path"
	"regexp"
	"sync"

	"datum/compiler/load"
	"datum/schema"
)

const contentRule = "content"

var secretPlaceholder = regexp.MustCompile(`\{\{\s*secrets\.([^\s{}]*)\s*\}\}`)

// attachments reads the files that documents name, each once.
type attachments struct {
	files    load.Files
	contents sync.Map
}

func (a *attachments) read(document *load.Document, name string) (*schema.Content, error) {
	file := path.Join(document.Folder, name)
	read, _ := a.contents.LoadOrStore([2]string{document.Root, file}, sync.OnceValues(func() (*schema.Content, error) {
		resolved, err := a.files.ResolveInside(document.Root, file)
		if err != nil {
			return nil, err
		}
		data, err := a.files.Read(resolved, load.ContentLimit)
		return schema.NewContent(schema.Piece{Text: string(data)}), err
	}))
	return read.(func() (*schema.Content, error))()
}

// attach returns the tree with the content of the files that it names.
func (a *attachments) attach(document *load.Document, tree *schema.Node) (_ *schema.Node, findings []schema.Finding) {
	for field, use := range schema.TypeNamed(document.Type).Attachments {
		node := tree.Get("desired", field)
		if node == nil || node.Kind != schema.Scalar {
			continue
		}
		content, err := a.read(document, node.Text)
		attached := *node
		if err != nil {
			findings = append(findings, schema.Errorf(contentRule, node.Pos, "cannot read %s %q: %v", field, node.Text, err).About(document.Ref(), ""))
			attached.Kind = schema.Invalid
		} else if attached.Attached = content; use == schema.Substituted {
			var pieces []schema.Piece
			text, done := content.Text, 0
			for _, match := range secretPlaceholder.FindAllStringSubmatchIndex(text, -1) {
				pieces = append(pieces, schema.Piece{Text: text[done:match[0]]}, schema.Piece{Secret: text[match[2]:match[3]]})
				done = match[1]
			}
			attached.Attached = schema.NewContent(append(pieces, schema.Piece{Text: text[done:]})...)
		}
		tree = tree.With("desired", tree.Get("desired").With(field, &attached))
	}
	return tree, findings
}
