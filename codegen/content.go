package codegen

import (
	"encoding/base64"
	"fmt"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"datum/schema"
)

// contents turns the content of files into shell functions that print it.
type contents struct {
	out   printer
	names map[string]string
	used  features
}

// function returns the name of the function for some content. Files with the
// same content share one.
func (c *contents) function(ref schema.Ref, content *schema.Content) string {
	key := content.SHA256 + strings.Join(content.Secrets(), " ")
	if c.names[key] != "" {
		return c.names[key]
	}
	c.names[key] = fmt.Sprintf("content_%d", len(c.names)+1)
	fmt.Fprintf(&c.out, "\n# %s\n%s() {\n", escape(string(ref)), c.names[key])
	for i, piece := range content.Pieces {
		c.out.WriteByte('\t')
		c.out.node(c.printing(piece))
		if i < len(content.Pieces)-1 {
			c.out.Truncate(c.out.Len() - 1)
			c.out.WriteString(" || return\n")
		}
	}
	c.out.WriteString("}\n")
	return c.names[key]
}

func (c *contents) printing(piece schema.Piece) *syntax.CallExpr {
	var function, argument string
	switch {
	case piece.Secret != "":
		function, argument = "secret_text", piece.Secret
	case schema.IsText(piece.Text):
		function, argument = "literal", escape(piece.Text)
	default:
		function, argument = "binary", wrappedBase64(piece.Text)
	}
	c.used[function] = true
	return call(function, argument)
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
