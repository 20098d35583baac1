package planner

import (
	"slices"

	"datum/codegen/awk"
)

// What all passes ask of single nodes, and how they make them.

// actsOutside reports whether the node itself does input or output, or sets
// what awk keeps: the record, or the place of the last match.
func actsOutside(n *awk.Node) bool {
	return n.Kind == awk.Getline || n.Kind == awk.Print || n.Kind == awk.Exit ||
		n.Is(awk.Builtin, "close", "fflush", "match", "system") || n.Is(awk.Builtin, "sub", "gsub") && n.Target() == nil
}

// written names the variable or array that the node itself writes to, if any.
func written(n *awk.Node) string {
	switch target := n.Target(); {
	case target == nil || target.Kind == awk.Field:
		return ""
	case target.Kind == awk.Element:
		return target.Args[0].Text
	default:
		return target.Text
	}
}

func writes(n *awk.Node, name string) bool {
	return n.Has(func(n *awk.Node) bool { return written(n) == name })
}

func mentions(n *awk.Node, name string) (count int) {
	for n := range n.All() {
		if n.Is(awk.Variable, name) {
			count++
		}
	}
	return count
}

func isLiteral(n *awk.Node) bool { return n.Kind == awk.Number || n.Kind == awk.String }

func block(statements ...*awk.Node) *awk.Node { return awk.New(awk.Block, "", statements...) }

func none() *awk.Node { return awk.New(awk.None, "") }

// last returns a node's last argument, such as the last statement of a block, or None.
func last(n *awk.Node) *awk.Node {
	if len(n.Args) == 0 {
		return none()
	}
	return n.Args[len(n.Args)-1]
}

func isPlainIf(n *awk.Node) bool { return n.Kind == awk.If && len(n.Args[2].Args) == 0 }

func returnsValue(n *awk.Node) bool { return n.Kind == awk.Return && n.Args[0].Kind != awk.None }

func isBareReturn(n *awk.Node) bool { return n.Kind == awk.Return && !returnsValue(n) }

func hasReturn(statements []*awk.Node) bool {
	return block(statements...).Has(func(n *awk.Node) bool { return n.Kind == awk.Return })
}

// isCondition reports whether only the truth of an argument matters to a node.
func isCondition(n *awk.Node, arg int) bool {
	return isLogic(n) || n.Is(awk.Unary, "!") || n.Kind == awk.For && arg == 1 ||
		arg == 0 && slices.Contains([]awk.Kind{awk.If, awk.Choice}, n.Kind)
}

func isLogic(n *awk.Node) bool { return n.Is(awk.Binary, "&&", "||") }

func truth(isTrue bool) *awk.Node {
	if isTrue {
		return awk.New(awk.Number, "1")
	}
	return awk.New(awk.Number, "0")
}

func holds(literal *awk.Node) bool { return constant{literal.Kind, literal.Text}.isTrue() }

// isSetFirst reports whether a body surely sets a variable before it reads it.
func isSetFirst(body *awk.Node, name string) bool {
	at := slices.IndexFunc(body.Args, func(n *awk.Node) bool { return mentions(n, name) > 0 })
	if at < 0 {
		return true
	}
	n := body.Args[at]
	if n.Kind == awk.For {
		n = n.Args[0]
	}
	if n.Is(awk.Assign, "=") && !n.Args[0].Is(awk.Variable, name) && mentions(n, name) == 1 {
		n = n.Args[1]
	}
	sets := n.Is(awk.Assign, "=") || n.Is(awk.Builtin, "split")
	return sets && n.Target().Is(awk.Variable, name) && mentions(n, name) == 1
}
