package planner

import (
	"slices"

	"datum/codegen/awk"
)

func (p *program) simplerBlock(n *awk.Node) *awk.Node {
	var statements []*awk.Node
	for _, statement := range n.Args {
		statements = append(statements, p.simplerStatement(statement)...)
	}
	for i := len(statements) - 2; i >= 0; i-- {
		if merged := p.merged(statements[i], statements[i+1]); merged != nil {
			statements = slices.Replace(statements, i, i+2, merged)
		}
	}
	return block(statements...)
}

func (p *program) simplerStatement(n *awk.Node) []*awk.Node {
	switch {
	case n.Kind == awk.Block:
		return n.Args
	case n.Kind == awk.If:
		return p.simplerIf(n.Args[0], n.Args[1], n.Args[2])
	case n.Kind == awk.For && isLiteral(n.Args[1]) && !holds(n.Args[1]):
		return p.effectsOf(n.Args[0])
	case n.Kind == awk.For, n.Kind == awk.ForIn:
		return []*awk.Node{p.simplerLoop(n)}
	case !n.IsExpression():
		return []*awk.Node{n}
	}
	return p.effectsOf(n)
}

func (p *program) simplerLoop(n *awk.Node) *awk.Node {
	if n.Kind == awk.For && p.isPure(n.Args[0]) {
		n.Args[0] = none()
	}
	n.Args[len(n.Args)-1] = withoutLeaving(last(n), func(n *awk.Node) bool { return n.Is(awk.Jump, "continue") })
	return n
}

// effectsOf returns statements that do what an expression does, without its value.
func (p *program) effectsOf(n *awk.Node) (statements []*awk.Node) {
	switch {
	case p.isPure(n):
		return nil
	case n.Is(awk.Binary, "&&"):
		return p.simplerIf(n.Args[0], block(p.effectsOf(n.Args[1])...), block())
	case n.Is(awk.Binary, "||"):
		return p.simplerIf(n.Args[0], block(), block(p.effectsOf(n.Args[1])...))
	case n.Kind == awk.Choice:
		return p.simplerIf(n.Args[0], block(p.effectsOf(n.Args[1])...), block(p.effectsOf(n.Args[2])...))
	case n.Target() != nil || actsOutside(n) || n.Kind == awk.Call:
		return []*awk.Node{n}
	}
	for _, arg := range n.Args {
		statements = append(statements, p.effectsOf(arg)...)
	}
	return statements
}

func (p *program) simplerIf(condition, then, otherwise *awk.Node) []*awk.Node {
	hasElse := len(otherwise.Args) > 0
	switch {
	case isLiteral(condition) && holds(condition):
		return then.Args
	case isLiteral(condition):
		return otherwise.Args
	case len(then.Args) == 0 && !hasElse:
		return p.effectsOf(condition)
	case len(then.Args) == 0:
		return p.simplerIf(negated(condition), otherwise, then)
	case !hasElse && len(then.Args) == 1 && isPlainIf(then.Args[0]):
		return p.simplerIf(logic("&&", condition, then.Args[0].Args[0]), then.Args[0].Args[1], otherwise)
	case len(then.Args) == 1 && len(otherwise.Args) == 1:
		if merged := p.chosen(condition, then.Args[0], otherwise.Args[0]); merged != nil {
			return []*awk.Node{merged}
		}
	}
	return []*awk.Node{awk.New(awk.If, "", condition, then, otherwise)}
}

// chosen makes one statement of two that differ only in their value, or returns nil.
func (p *program) chosen(condition, then, otherwise *awk.Node) *awk.Node {
	switch {
	case returnsValue(then) && returnsValue(otherwise):
		return awk.New(awk.Return, "", awk.New(awk.Choice, "", condition, then.Args[0], otherwise.Args[0]))
	case then.Is(awk.Assign, "=") && otherwise.Is(awk.Assign, "=") &&
		then.Args[0].Kind == awk.Variable && otherwise.Args[0].Is(awk.Variable, then.Args[0].Text):
		// Not for an element: some awks create it before they test the condition.
		return awk.New(awk.Assign, "=", then.Args[0], awk.New(awk.Choice, "", condition, then.Args[1], otherwise.Args[1]))
	}
	return nil
}

// merged makes one statement of two that follow each other, or returns nil.
func (p *program) merged(first, second *awk.Node) *awk.Node {
	if !isPlainIf(first) || len(first.Args[1].Args) != 1 {
		return nil
	}
	condition, action := first.Args[0], first.Args[1].Args[0]
	leaves := action.Kind == awk.Return || action.Kind == awk.Jump
	switch {
	case leaves && isPlainIf(second) && second.Args[1].String() == action.String():
		return awk.New(awk.If, "", logic("||", condition, second.Args[0]), first.Args[1], block())
	case returnsValue(action):
		return p.chosen(condition, action, second)
	}
	return nil
}

// withoutLeaving rewrites the body of a function or loop to need no statement
// that only skips to its end: what follows one becomes an else.
func withoutLeaving(n *awk.Node, leaves func(*awk.Node) bool) *awk.Node {
	for i, statement := range n.Args {
		before, rest := n.Args[:i:i], n.Args[i+1:]
		if leaves(statement) {
			return block(before...)
		}
		if statement.Kind != awk.If {
			continue
		}
		then, otherwise := statement.Args[1], statement.Args[2]
		switch {
		case len(rest) == 0:
		case leaves(last(then)):
			otherwise = block(slices.Concat(otherwise.Args, rest)...)
		case leaves(last(otherwise)):
			then = block(slices.Concat(then.Args, rest)...)
		default:
			continue
		}
		return block(append(before, awk.New(awk.If, "", statement.Args[0], withoutLeaving(then, leaves), withoutLeaving(otherwise, leaves)))...)
	}
	return n
}
