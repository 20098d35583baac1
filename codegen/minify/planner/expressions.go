package planner

import "datum/codegen/awk"

// simplify puts shorter forms for longer ones.
func (p *program) simplify() {
	for _, f := range p.functions {
		f.Body = withoutLeaving(f.Body.Rewrite(p.simpler), isBareReturn)
	}
}

func (p *program) simpler(n *awk.Node) *awk.Node {
	for i, arg := range n.Args {
		if isCondition(n, i) {
			n.Args[i] = asCondition(arg)
		}
	}
	switch {
	case n.Is(awk.Unary, "!") && n.Args[0].IsTest():
		return asTest(negated(n.Args[0]))
	case isLogic(n):
		return simplerLogic(n)
	case n.Kind == awk.Choice:
		return simplerChoice(n)
	case n.Kind == awk.Concat:
		return simplerConcat(n)
	case n.Kind == awk.Block:
		return p.simplerBlock(n)
	}
	return n
}

func not(n *awk.Node) *awk.Node { return awk.New(awk.Unary, "!", n) }

func logic(operator string, left, right *awk.Node) *awk.Node {
	return awk.New(awk.Binary, operator, left, right)
}

// asTest makes an expression give 0 or 1.
func asTest(n *awk.Node) *awk.Node {
	if n.IsTest() {
		return n
	}
	return not(not(n))
}

// asCondition shortens an expression of which only the truth matters.
func asCondition(n *awk.Node) *awk.Node {
	switch {
	case n.Is(awk.Unary, "!") && n.Args[0].Is(awk.Unary, "!"):
		return n.Args[0].Args[0]
	case n.Kind == awk.Choice && (isLiteral(n.Args[1]) || isLiteral(n.Args[2])):
		return choiceAsLogic(n)
	}
	return n
}

func choiceAsLogic(n *awk.Node) *awk.Node {
	condition, literal, other := n.Args[0], n.Args[1], n.Args[2]
	if !isLiteral(literal) {
		condition, literal, other = negated(condition), other, literal
	}
	if holds(literal) {
		return logic("||", condition, other)
	}
	return logic("&&", negated(condition), other)
}

var opposites = map[string]string{"==": "!=", "!=": "==", "~": "!~", "!~": "~", "&&": "||", "||": "&&"}

// negated returns the shortest opposite of a condition.
func negated(n *awk.Node) *awk.Node {
	switch {
	case n.Is(awk.Unary, "!"):
		return n.Args[0]
	case isLiteral(n):
		return truth(!holds(n))
	case isLogic(n):
		return shortest(logic(opposites[n.Text], negated(n.Args[0]), negated(n.Args[1])), not(n))
	case n.Kind == awk.Binary && opposites[n.Text] != "":
		return awk.New(awk.Binary, opposites[n.Text], n.Args...)
	}
	return not(n)
}

func shortest(first, second *awk.Node) *awk.Node {
	if len(second.String()) < len(first.String()) {
		return second
	}
	return first
}

func simplerLogic(n *awk.Node) *awk.Node {
	left, right, decisive := n.Args[0], n.Args[1], n.Text == "||"
	switch {
	case isLiteral(left) && holds(left) == decisive:
		return truth(decisive)
	case isLiteral(left):
		return asTest(right)
	case isLiteral(right) && holds(right) != decisive:
		return asTest(left)
	case right.Is(awk.Binary, n.Text):
		// Leaning left, it needs no parentheses.
		return logic(n.Text, logic(n.Text, left, right.Args[0]), right.Args[1])
	}
	return n
}

func simplerChoice(n *awk.Node) *awk.Node {
	condition, then, otherwise := n.Args[0], n.Args[1], n.Args[2]
	switch {
	case isLiteral(condition) && holds(condition):
		return then
	case isLiteral(condition):
		return otherwise
	case then.IsTest() && otherwise.IsTest() && (isLiteral(then) || isLiteral(otherwise)):
		return choiceAsLogic(n)
	}
	return shortest(n, awk.New(awk.Choice, "", negated(condition), otherwise, then))
}

func simplerConcat(n *awk.Node) *awk.Node {
	result := awk.New(awk.Concat, "")
	for _, arg := range n.Args {
		parts := []*awk.Node{arg}
		if arg.Kind == awk.Concat {
			parts = arg.Args
		}
		for _, part := range parts {
			switch previous := last(result); {
			case part.Is(awk.String, ""):
			case part.Kind == awk.String && previous.Kind == awk.String:
				result.Args[len(result.Args)-1] = awk.New(awk.String, previous.Text+part.Text)
			default:
				result.Args = append(result.Args, part)
			}
		}
	}
	switch {
	case len(result.Args) == 0:
		return awk.New(awk.String, "")
	case len(result.Args) > 1:
		return result
	case result.Args[0].Kind == awk.String:
		return result.Args[0]
	}
	// Alone, the empty string is what makes a number compare as text.
	return awk.New(awk.Concat, "", result.Args[0], awk.New(awk.String, ""))
}
