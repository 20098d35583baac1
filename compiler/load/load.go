// Package load finds manifest files and turns them into checked documents
// that keep their positions.
package load

import (
	"path"
	"slices"

	"datum/compiler/parallel"
	"datum/schema"
)

const loadRule = "load"

// Document is one checked document.
type Document struct {
	*schema.Node
	Type, Name string
	// Folder holds the document's file, and Root is the folder it was found from.
	Folder, Root string
}

// Ref is the reference that the document declares.
func (d *Document) Ref() schema.Ref { return schema.NewRef(d.Type, d.Name) }

// Tree is what was found under the user's paths.
type Tree struct {
	Files     Files
	Roots     []string
	Documents []*Document
	// Incomplete means that some document could not be read at all, so a
	// name that seems to be missing may only be hidden.
	Incomplete bool
	// Texts holds the bytes of each file by its name in findings.
	Texts map[string][]byte
}

type loader struct {
	files      Files
	roots      []string
	candidates []candidate
	seen       map[string]bool
	findings   []schema.Finding
}

// manifestFile is one file's share of the result.
type manifestFile struct {
	name       string
	text       []byte
	documents  []*Document
	findings   []schema.Finding
	incomplete bool
}

// Load reads every document under the given files and folders.
func Load(files Files, paths []string) (*Tree, []schema.Finding) {
	l := loader{files: files, seen: map[string]bool{}}
	for _, given := range paths {
		l.find(given)
	}
	tree := &Tree{Files: files, Roots: l.roots, Incomplete: len(l.findings) > 0, Texts: map[string][]byte{}}
	read := parallel.Map(l.candidates, l.read)
	attached := attachedFiles(files, read)
	for i, file := range read {
		if attached.holds(l.candidates[i].path) {
			continue
		}
		tree.Documents = append(tree.Documents, file.documents...)
		tree.Incomplete = tree.Incomplete || file.incomplete
		tree.Texts[file.name] = file.text
		l.findings = append(l.findings, file.findings...)
	}
	if len(l.findings) == 0 && !slices.ContainsFunc(tree.Documents, isResource) {
		l.findings = append(l.findings, schema.Errorf(loadRule, schema.StartOf(paths[0]),
			"no resources found; manifests are *.yaml, *.yml or *.json files whose documents start with \"datum: v1alpha1\""))
	}
	return tree, l.findings
}

func isResource(document *Document) bool { return schema.TypeNamed(document.Type) != nil }

func (l *loader) read(source candidate) manifestFile {
	name, text, err := l.text(source)
	if err != nil {
		return manifestFile{findings: []schema.Finding{unreadable(name, err)}, incomplete: true}
	}
	nodes, findings := Parse(name, text)
	file := manifestFile{name: name, text: text, findings: findings, incomplete: len(findings) > 0}
	folder := path.Dir(source.path)
	if source.path == Stdin {
		folder = source.root
	}
	for _, checked := range parallel.Map(nodes, check) {
		file.findings = append(file.findings, checked.findings...)
		document := &Document{
			Node: checked.node, Type: checked.node.TextAt("type"), Name: checked.node.TextAt("name"),
			Folder: folder, Root: source.root,
		}
		if document.Name == "" {
			file.incomplete = true
			continue
		}
		file.documents = append(file.documents, document)
	}
	return file
}

func (l *loader) text(source candidate) (name string, text []byte, err error) {
	if source.path == Stdin {
		text, err = ManifestLimit.read(l.files.Stdin)
		return StdinName, text, err
	}
	if source.isLink {
		_, err = l.files.ResolveInside(source.root, source.path)
	}
	if err == nil {
		text, err = l.files.Read(source.path, ManifestLimit)
	}
	return l.files.Name(source.path), text, err
}

type checkedDocument struct {
	node     *schema.Node
	findings []schema.Finding
}

func check(node *schema.Node) (checked checkedDocument) {
	switch {
	case node.Kind == schema.Invalid:
	case node.Field("datum") == nil && schema.Nearest(node.TextAt("type"), schema.DocumentTypes()) == "":
		finding := schema.Errorf(loadRule, node.Pos,
			"not a manifest: it has no \"datum: v1alpha1\"; move the file, or list it under exclude in a Fleet document")
		finding.Private = true
		checked.findings = []schema.Finding{finding}
	default:
		checked.node, checked.findings = schema.CheckDocument(node)
	}
	return checked
}
