package shell

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"slices"
	"strings"

	"datum/schema"
	"datum/schema/memo"
)

// Contents names the functions that print the content of one script's files.
// The zero value is ready.
type Contents struct{ keys map[string]string }

// Name returns the function for some content, and whether it has yet to be defined.
// Files with the same content share one, and no name depends on another file.
func (c *Contents) Name(content *schema.Content) (name string, isNew bool) {
	if c.keys == nil {
		c.keys = map[string]string{}
	}
	const digits = 8
	key := content.SHA256 + strings.Join(content.Secrets(), " ")
	name = "content_" + content.SHA256[:digits]
	for c.keys[name] != "" && c.keys[name] != key {
		name += "_"
	}
	isNew = c.keys[name] == ""
	c.keys[name] = key
	return name, isNew
}

type body struct {
	text  []byte
	calls []string
}

var bodies memo.Table[*schema.Content, body]

// Define writes the function that prints some content.
func (p *Printer) Define(name string, content *schema.Content) {
	fmt.Fprintf(p, "%s() {\n\t%s\n}\n", name, bodyOf(content).text)
}

// CallsOf names the functions of the runtime that print some content.
func CallsOf(content *schema.Content) []string { return bodyOf(content).calls }

func bodyOf(content *schema.Content) body {
	return bodies.Get(content, func() (b body) {
		lines := make([][]byte, len(content.Pieces))
		for i, piece := range content.Pieces {
			function, argument := printing(piece)
			lines[i], b.calls = Printed(Call(function, argument)), append(b.calls, function)
		}
		b.text = bytes.Join(lines, []byte(" || return\n\t"))
		return b
	})
}

func printing(piece schema.Piece) (function, argument string) {
	switch {
	case piece.Secret != "":
		return "secret_text", piece.Secret
	case schema.IsText(piece.Text):
		return "literal", Escape(piece.Text)
	default:
		return "binary", wrappedBase64(piece.Text)
	}
}

func wrappedBase64(data string) string {
	const lineLength = 76
	var out strings.Builder
	for line := range slices.Chunk(base64.StdEncoding.AppendEncode(nil, []byte(data)), lineLength) {
		out.WriteByte('\n')
		out.Write(line)
	}
	return out.String()
}
