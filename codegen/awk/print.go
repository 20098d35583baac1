package awk

import (
	"fmt"
	"strings"
)

// Format writes a program on one line of ASCII, with no more punctuation than
// it takes for every awk to read it alike. Its strings hold no single quote.
func Format(functions []*Function) string {
	var out strings.Builder
	for _, f := range functions {
		if f.Name == Begin {
			out.WriteString(Begin)
		} else {
			fmt.Fprintf(&out, "function %s(%s)", f.Name, strings.Join(f.Params, ","))
		}
		out.WriteString(braced(f.Body))
	}
	return out.String()
}

// String returns the node as a statement, with whatever ends it.
func (n *Node) String() string {
	switch n.Kind {
	case Block:
		if len(n.Args) == 1 {
			return n.Args[0].String()
		}
		return braced(n)
	case If:
		return ifText(n)
	case For:
		return "for(" + joined(n.Args[:3], ";", assignLevel) + ")" + n.Args[3].String()
	case ForIn:
		return "for(" + n.Args[0].Text + " in " + n.Args[1].Text + ")" + n.Args[2].String()
	case Return, Exit, Delete:
		keyword := map[Kind]string{Return: "return", Exit: "exit", Delete: "delete"}[n.Kind]
		return glue(keyword, operand(n.Args[0], assignLevel)) + ";"
	case Jump:
		return n.Text + ";"
	case Print:
		// Anything looser could hold a > that would redirect.
		return glue(n.Text, joined(n.Args[1:], ",", concatLevel)) + operand(n.Args[0], assignLevel) + ";"
	default:
		return operand(n, assignLevel) + ";"
	}
}

func braced(block *Node) string {
	var body strings.Builder
	for _, statement := range block.Args {
		body.WriteString(statement.String())
	}
	return "{" + strings.TrimSuffix(body.String(), ";") + "}"
}

func ifText(n *Node) string {
	start, then, otherwise := "if("+operand(n.Args[0], assignLevel)+")", n.Args[1], n.Args[2]
	switch {
	case len(otherwise.Args) == 0:
		return start + then.String()
	case takesElse(then):
		return start + braced(then) + glue("else", otherwise.String())
	}
	return start + then.String() + glue("else", otherwise.String())
}

// takesElse reports whether a statement would claim an else that follows it.
func takesElse(n *Node) bool {
	switch n.Kind {
	case Block:
		return len(n.Args) == 1 && takesElse(n.Args[0])
	case If:
		return len(n.Args[2].Args) == 0 || takesElse(n.Args[2])
	case For, ForIn:
		return takesElse(n.Args[len(n.Args)-1])
	default:
		return false
	}
}

// operand returns an expression for a place that needs at least this level.
func operand(n *Node, least int) string {
	text, level := expressionText(n)
	if level < least {
		return "(" + text + ")"
	}
	return text
}

func joined(nodes []*Node, separator string, least int) string {
	texts := make([]string, len(nodes))
	for i, n := range nodes {
		texts[i] = operand(n, least)
	}
	return strings.Join(texts, separator)
}

func expressionText(n *Node) (text string, level int) {
	switch n.Kind {
	case String:
		return quote(n.Text), primaryLevel
	case Regex:
		return "/" + n.Text + "/", primaryLevel
	case Element:
		return n.Args[0].Text + "[" + joined(n.Args[1:], ",", assignLevel) + "]", primaryLevel
	case In:
		if len(n.Args) > 2 {
			return "(" + joined(n.Args[1:], ",", assignLevel) + ")in " + n.Args[0].Text, inLevel
		}
		return glue(operand(n.Args[1], primaryLevel), "in "+n.Args[0].Text), inLevel
	case Field:
		if n.Args[0].Kind == Number || n.Args[0].Kind == Variable {
			return "$" + n.Args[0].Text, primaryLevel
		}
		return "$(" + operand(n.Args[0], assignLevel) + ")", primaryLevel
	case Call, Builtin:
		return n.Text + "(" + joined(n.Args, ",", assignLevel) + ")", primaryLevel
	case Unary:
		return glue(n.Text, operand(n.Args[0], unaryLevel)), unaryLevel
	case Binary:
		return binaryText(n), binaryLevels[n.Text]
	case Concat:
		return concatText(n), concatLevel
	case Choice:
		return joined(n.Args[:2], "?", orLevel) + ":" + operand(n.Args[2], choiceLevel), choiceLevel
	case Assign:
		return joined(n.Args, n.Text, assignLevel), assignLevel
	case Prefix:
		return n.Text + operand(n.Args[0], primaryLevel), stepLevel
	case Postfix:
		return operand(n.Args[0], primaryLevel) + n.Text, stepLevel
	case Getline:
		return "(" + getlineText(n) + ")", primaryLevel
	case Redirect:
		return n.Text + operand(n.Args[0], primaryLevel), primaryLevel
	default:
		return n.Text, primaryLevel
	}
}

func binaryText(n *Node) string {
	level := binaryLevels[n.Text]
	left, right := level, level+1
	if level == matchLevel || level == compareLevel {
		// Awks rank these differently among themselves.
		left, right = concatLevel, concatLevel
	}
	return glue(glue(operand(n.Args[0], left), n.Text), operand(n.Args[1], right))
}

func concatText(n *Node) (text string) {
	for i, part := range n.Args {
		next := operand(part, sumLevel)
		if i == 0 && part.Kind == Concat {
			next = concatText(part)
		}
		// A sign would be taken for an operator between the two parts.
		if i > 0 && strings.ContainsAny(next[:1], "+-!") || strings.ContainsAny(next[len(next)-1:], "+-") {
			next = "(" + next + ")"
		}
		if i > 0 && next[0] == '(' && isWordByte(text[len(text)-1]) {
			text += " " // or it would be a call
		}
		text = glue(text, next)
	}
	return text
}

func getlineText(n *Node) string {
	read, source := glue("getline", operand(n.Args[0], primaryLevel)), operand(n.Args[1], primaryLevel)
	if n.Text == "|" {
		return source + "|" + read
	}
	return read + n.Text + source
}

// glue joins two texts, with a space only where their tokens would merge.
func glue(left, right string) string {
	if left != "" && right != "" {
		end, start := left[len(left)-1], right[0]
		if isWordByte(end) && isWordByte(start) || end == start && (end == '+' || end == '-') {
			return left + " " + right
		}
	}
	return left + right
}

func isWordByte(char byte) bool {
	return char == '_' || char >= '0' && char <= '9' || char >= 'a' && char <= 'z' || char >= 'A' && char <= 'Z'
}

func quote(value string) string {
	var out strings.Builder
	for _, char := range []byte(value) {
		switch at := strings.IndexByte(escapedBytes, char); {
		case at >= 0:
			out.WriteString(`\` + escapeLetters[at:at+1])
		case char < ' ' || char > '~' || char == '\'':
			fmt.Fprintf(&out, `\%03o`, char)
		default:
			out.WriteByte(char)
		}
	}
	return `"` + out.String() + `"`
}
