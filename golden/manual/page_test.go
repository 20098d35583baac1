package manual

import (
	"flag"
	"path/filepath"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"

	"datum/golden/check"
	"datum/golden/disk"
)

const root = "../.."

var update = flag.Bool("update", false, "rewrite generated pages and shown output")

// page is what the tests need of one Markdown file.
type page struct {
	name                   string // from the top of the repository
	source                 string
	blocks                 []block
	links, headings, spans []string
}

// block is one block of code.
type block struct {
	language   string
	options    map[string]string
	text       string
	start, end int // of the text in the page
	line       int
}

func readFile(t *testing.T, name string) string {
	t.Helper()
	return disk.Read(t, root, name)
}

func writeFile(t *testing.T, name, content string) {
	t.Helper()
	disk.Write(t, root, map[string]string{name: content})
}

func eachPage(t *testing.T, test func(t *testing.T, p page)) {
	t.Helper()
	files, err := filepath.Glob(root + "/docs/*.md")
	check.NoError(t, err)
	for _, file := range append(files, root+"/README.md", root+"/CHANGELOG.md") {
		p := readPage(t, strings.TrimPrefix(file, root+"/"))
		t.Run(p.stem(), func(t *testing.T) {
			t.Parallel()
			test(t, p)
		})
	}
}

func (p page) stem() string { return strings.TrimSuffix(filepath.Base(p.name), ".md") }

func readPage(t *testing.T, name string) page {
	t.Helper()
	p := page{name: name, source: readFile(t, name)}
	source := []byte(p.source)
	tree := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))
	check.NoError(t, ast.Walk(tree, func(node ast.Node, isEntering bool) (ast.WalkStatus, error) {
		if !isEntering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.FencedCodeBlock:
			p.addBlock(node.Lines(), node.Info)
		case *ast.CodeBlock:
			p.addBlock(node.Lines(), nil)
		case *ast.Link:
			p.links = append(p.links, string(node.Destination))
		case *ast.Heading:
			p.headings = append(p.headings, plainText(node, source))
		case *ast.CodeSpan:
			p.spans = append(p.spans, plainText(node, source))
		}
		return ast.WalkContinue, nil
	}))
	return p
}

func (p *page) addBlock(lines *text.Segments, info *ast.Text) {
	if lines.Len() == 0 {
		return
	}
	source := []byte(p.source)
	b := block{options: map[string]string{}, text: string(lines.Value(source)), start: lines.At(0).Start, end: lines.At(lines.Len() - 1).Stop}
	b.line = strings.Count(p.source[:b.start], "\n")
	if info != nil {
		words := strings.Fields(string(info.Value(source)))
		b.language = words[0]
		for _, option := range words[1:] {
			key, value, _ := strings.Cut(option, "=")
			b.options[key] = value
		}
	}
	p.blocks = append(p.blocks, b)
}

func plainText(node ast.Node, source []byte) string {
	if leaf, ok := node.(*ast.Text); ok {
		return strings.ReplaceAll(string(leaf.Value(source)), "\n", " ")
	}
	var all strings.Builder
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		all.WriteString(plainText(child, source))
	}
	return all.String()
}
