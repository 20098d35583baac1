package awk

type parser struct {
	scanner
	inPrint bool // where > and | redirect
}

// Parse returns the functions of a program.
func Parse(source string) ([]*Function, error) {
	p := parser{scanner: scanner{source: source}}
	p.advance()
	var functions []*Function
	for p.skip("\n"); p.token != ""; p.skip("\n") {
		functions = append(functions, p.function())
	}
	if p.err != nil {
		return nil, p.err
	}
	return functions, nil
}

func (p *parser) function() *Function {
	if p.accept(Begin) {
		return &Function{Name: Begin, Body: p.block()}
	}
	p.expect("function")
	f := &Function{Name: p.name()}
	p.expect("(")
	for p.atName() {
		f.Params = append(f.Params, p.name())
		p.skip(",", "\n")
	}
	p.expect(")")
	f.Body = p.block()
	return f
}

func (p *parser) block() *Node {
	block := New(Block, "")
	p.expect("{")
	for p.skip("\n", ";"); !p.at("}", ""); p.skip("\n", ";") {
		block.Args = append(block.Args, p.statement())
	}
	p.expect("}")
	return block
}

// body reads what an if or a loop governs.
func (p *parser) body() *Node {
	p.skip("\n")
	switch {
	case p.at("{"):
		return p.block()
	case p.accept(";"):
		return New(Block, "")
	}
	return New(Block, "", p.statement())
}

func (p *parser) statement() *Node {
	switch {
	case p.at("{"):
		return p.block()
	case p.accept("if"):
		return p.ifStatement()
	case p.accept("while"):
		return New(For, "", New(None, ""), p.condition(), New(None, ""), p.body())
	case p.accept("for"):
		return p.forStatement()
	}
	statement := p.simpleStatement()
	if !p.atEnd() {
		p.fail("expected the end of the statement")
	}
	return statement
}

func (p *parser) atEnd() bool { return p.at("\n", ";", "}", ")") }

func (p *parser) condition() *Node {
	p.expect("(")
	condition := p.expression()
	p.expect(")")
	return condition
}

func (p *parser) ifStatement() *Node {
	statement := New(If, "", p.condition(), p.body(), New(Block, ""))
	p.skip("\n", ";")
	if p.accept("else") {
		statement.Args[2] = p.body()
	}
	return statement
}

func (p *parser) forStatement() *Node {
	p.expect("(")
	start := p.optional()
	if start.Kind == In && len(start.Args) == 2 && p.accept(")") {
		return New(ForIn, "", p.assignable(start.Args[1]), start.Args[0], p.body())
	}
	p.expect(";")
	condition := p.optional()
	p.expect(";")
	step := p.optional()
	p.expect(")")
	return New(For, "", start, condition, step, p.body())
}

func (p *parser) optional() *Node {
	if p.atEnd() {
		return New(None, "")
	}
	return p.expression()
}

func (p *parser) simpleStatement() *Node {
	switch {
	case p.accept("return"):
		return New(Return, "", p.optional())
	case p.accept("exit"):
		return New(Exit, "", p.optional())
	case p.accept("delete"):
		return New(Delete, "", p.assignable(p.primary()))
	case p.at("break", "continue"):
		return New(Jump, p.advance())
	case p.at("print", "printf"):
		return p.print()
	}
	return p.expression()
}

func (p *parser) print() *Node {
	statement := New(Print, p.advance(), New(None, ""))
	p.inPrint = true
	if !p.atEnd() {
		statement.Args = append(statement.Args, p.list(p.expression)...)
	}
	p.inPrint = false
	if p.at(">", ">>", "|") {
		statement.Args[0] = New(Redirect, p.advance(), p.primary())
	}
	return statement
}
