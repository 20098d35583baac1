package codegen

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"datum/schema"
	"datum/schema/memo"
)

// contents turns the content of files into shell functions that print it.
type contents struct {
	functions []contentFunction
	names     map[string]string
	used      features
}

type contentFunction struct {
	name string
	of   schema.Ref
	body contentBody
}

type contentBody struct {
	text []byte
	// calls names the functions of the runtime that the text needs.
	calls []string
}

var contentBodies memo.Table[*schema.Content, contentBody]

// function returns the name of the function for some content. Files with the
// same content share one.
func (c *contents) function(ref schema.Ref, content *schema.Content) string {
	key := content.SHA256 + strings.Join(content.Secrets(), " ")
	if c.names[key] == "" {
		c.names[key] = "content_" + strconv.Itoa(len(c.names)+1)
		body := contentBodies.Get(content, func() contentBody { return bodyOf(content) })
		c.functions = append(c.functions, contentFunction{c.names[key], ref, body})
		for _, name := range body.calls {
			c.used[name] = true
		}
	}
	return c.names[key]
}

func (c *contents) write(out *printer) {
	for _, f := range c.functions {
		fmt.Fprintf(out, "\n# %s\n%s() {\n\t%s\n}\n", escape(string(f.of)), f.name, f.body.text)
	}
}

func bodyOf(content *schema.Content) (body contentBody) {
	lines := make([][]byte, len(content.Pieces))
	for i, piece := range content.Pieces {
		function, argument := printing(piece)
		lines[i], body.calls = printed(call(function, argument)), append(body.calls, function)
	}
	body.text = bytes.Join(lines, []byte(" || return\n\t"))
	return body
}

func printing(piece schema.Piece) (function, argument string) {
	switch {
	case piece.Secret != "":
		return "secret_text", piece.Secret
	case schema.IsText(piece.Text):
		return "literal", escape(piece.Text)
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
