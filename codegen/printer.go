package codegen

import (
	"bytes"
	"sync"

	"mvdan.cc/sh/v3/syntax"

	"datum/schema/must"
)

// printer collects the text of a script.
type printer struct{ bytes.Buffer }

// node writes a syntax node on a line of its own.
func (p *printer) node(node syntax.Node) {
	p.Write(printed(node))
	p.WriteByte('\n')
}

func (p *printer) assign(name, value string) {
	p.node(&syntax.CallExpr{Assigns: []*syntax.Assign{{Name: &syntax.Lit{Value: name}, Value: word(value)}}})
}

// Each syntax.Printer holds a buffer that is larger than most nodes.
var syntaxPrinters = sync.Pool{New: func() any { return syntax.NewPrinter() }}

func printed(node syntax.Node) []byte {
	var out bytes.Buffer
	p := syntaxPrinters.Get().(*syntax.Printer)
	defer syntaxPrinters.Put(p)
	must.Do(p.Print(&out, node))
	return out.Bytes()
}

func call(function, argument string) *syntax.CallExpr {
	return &syntax.CallExpr{Args: []*syntax.Word{word(function), word(argument)}}
}
