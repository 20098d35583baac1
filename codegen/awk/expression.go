package awk

import (
	"slices"
	"strings"
)

func (p *parser) expression() *Node {
	left := p.binary(orLevel)
	switch {
	case p.accept("?"):
		then := p.expression()
		p.expect(":")
		return New(Choice, "", left, then, p.expression())
	case p.at("=", "+=", "-=", "*=", "/=", "%="):
		return New(Assign, p.advance(), p.assignable(left), p.expression())
	}
	return left
}

func (p *parser) assignable(n *Node) *Node {
	if n.Kind != Variable && n.Kind != Element && n.Kind != Field {
		p.fail("expected something to assign to")
	}
	return n
}

// binary reads the operators that bind at least as tightly as the level.
func (p *parser) binary(least int) *Node {
	left := p.unary()
	for {
		level, isBinary := binaryLevels[p.token]
		switch {
		case p.inPrint && p.at(">", "|"):
			return left
		case isBinary && level >= least:
			operator := p.advance()
			left = New(Binary, operator, left, p.rightOperand(level))
		case least <= inLevel && p.accept("in"):
			left = New(In, "", New(Variable, p.name()), left)
		case least <= compareLevel && p.accept("|"):
			p.expect("getline")
			left = New(Getline, "|", p.getlineTarget(), left)
		case least <= concatLevel && (p.atName() || p.atLiteral() || p.at("(", "$")):
			left = New(Concat, "", left, p.binary(concatLevel+1))
		default:
			return left
		}
	}
}

func (p *parser) rightOperand(level int) *Node {
	if level <= andLevel {
		p.skip("\n")
	}
	if level == matchLevel && p.atRegex() {
		return p.regex()
	}
	return p.binary(level + 1)
}

func (p *parser) unary() *Node {
	switch {
	case p.at("!", "-", "+"):
		return New(Unary, p.advance(), p.unary())
	case p.at("++", "--"):
		return New(Prefix, p.advance(), p.assignable(p.primary()))
	}
	operand := p.primary()
	if p.at("++", "--") {
		return New(Postfix, p.advance(), p.assignable(operand))
	}
	return operand
}

func (p *parser) atString() bool { return len(p.token) > 1 && strings.HasPrefix(p.token, `"`) }

func (p *parser) atLiteral() bool { return p.atString() || numberToken.MatchString(p.token) }

func (p *parser) primary() *Node {
	switch {
	case p.atString():
		return p.stringLiteral()
	case p.atLiteral():
		return New(Number, p.advance())
	case p.atRegex():
		return New(Binary, "~", New(Field, "", New(Number, "0")), p.regex())
	case p.accept("$"):
		return New(Field, "", p.primary())
	case p.at("("):
		return p.group()
	case p.accept("getline"):
		target := p.getlineTarget()
		if p.accept("<") {
			return New(Getline, "<", target, p.primary())
		}
		return New(Getline, "", target, New(None, ""))
	case slices.Contains(builtins, p.token):
		return p.builtin()
	case p.atCall():
		return New(Call, p.advance(), p.enclosed("(", p.expression, ")")...)
	case !p.atName():
		p.fail("unknown syntax")
	}
	variable := New(Variable, p.advance())
	if p.at("[") {
		return New(Element, "", slices.Insert(p.enclosed("[", p.expression, "]"), 0, variable)...)
	}
	return variable
}

func (p *parser) builtin() *Node {
	call := New(Builtin, p.advance(), p.enclosed("(", func() *Node {
		if p.atRegex() {
			return p.regex()
		}
		return p.expression()
	}, ")")...)
	if call.Text == "split" && (len(call.Args) < 2 || call.Args[1].Kind != Variable) {
		p.fail("split needs an array")
	}
	return call
}

func (p *parser) group() *Node {
	items := p.enclosed("(", p.expression, ")")
	if len(items) == 1 {
		return items[0]
	}
	p.expect("in")
	return New(In, "", slices.Insert(items, 0, New(Variable, p.name()))...)
}

func (p *parser) getlineTarget() *Node {
	if p.atName() || p.at("$") {
		return p.assignable(p.primary())
	}
	return New(None, "")
}

func (p *parser) enclosed(opening string, item func() *Node, closing string) (items []*Node) {
	wasInPrint := p.inPrint
	p.inPrint = false
	p.expect(opening)
	if !p.at(closing) {
		items = p.list(item)
	}
	p.expect(closing)
	p.inPrint = wasInPrint
	return items
}

func (p *parser) list(item func() *Node) []*Node {
	items := []*Node{item()}
	for p.accept(",") {
		p.skip("\n")
		items = append(items, item())
	}
	return items
}
