package codegen

import (
	"bytes"

	"datum/schema/must"

	"mvdan.cc/sh/v3/syntax"
)

// printer writes syntax nodes, one to a line.
type printer struct {
	bytes.Buffer
	syntax *syntax.Printer
}

func (p *printer) node(node syntax.Node) {
	must.Do(p.syntax.Print(p, node))
	p.WriteByte('\n')
}

func (p *printer) assign(name, value string) {
	p.node(&syntax.CallExpr{Assigns: []*syntax.Assign{{Name: &syntax.Lit{Value: name}, Value: word(value)}}})
}

func newPrinter() printer { return printer{syntax: syntax.NewPrinter()} }

func call(function, argument string) *syntax.CallExpr {
	return &syntax.CallExpr{Args: []*syntax.Word{word(function), word(argument)}}
}
