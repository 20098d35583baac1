// Package awk parses and prints the part of awk that the planner is written in:
// functions and one BEGIN action. Any other syntax is an error.
package awk

import (
	"iter"
	"slices"
)

// Begin is the name of the function that stands for the BEGIN action.
const Begin = "BEGIN"

// Function is a function of a program. Its parameters include its local variables.
type Function struct {
	Name   string
	Params []string
	Body   *Node
}

// Node is an expression or a statement. All have one shape, so that a pass
// need only know the kinds that it changes.
type Node struct {
	Kind Kind
	Text string
	Args []*Node
}

// Kind tells what a node's Text and Args mean.
type Kind int

// The kinds of node. An expression may stand wherever a statement can.
const (
	None     Kind = iota // a part that was left out
	Number               // Text is its digits
	String               // Text is its value, without escapes
	Regex                // Text is what stands between the slashes
	Variable             // Text is its name
	Element              // array, subscripts...
	In                   // array, subscripts...
	Field                // number
	Call                 // Text is the function; arguments...
	Builtin              // Text is the function; arguments...
	Unary                // Text is the operator; operand
	Binary               // Text is the operator; left, right
	Concat               // parts...
	Choice               // condition, then, else
	Assign               // Text is the operator; target, value
	Prefix               // Text is ++ or --; target
	Postfix              // Text is ++ or --; target
	Getline              // Text is <, | or empty; target or None, source or None

	// From here on, none is an expression.

	Block    // statements...
	If       // condition, Block, Block
	For      // start or None, condition or None, step or None, Block
	ForIn    // variable, array, Block
	Return   // value or None
	Exit     // status or None
	Jump     // Text is break or continue
	Delete   // Element or array
	Print    // Text is print or printf; Redirect or None, values...
	Redirect // Text is the operator; destination
)

// New makes a node.
func New(kind Kind, text string, args ...*Node) *Node {
	return &Node{Kind: kind, Text: text, Args: args}
}

// Is reports whether the node has this kind and one of these texts.
func (n *Node) Is(kind Kind, texts ...string) bool {
	return n.Kind == kind && slices.Contains(texts, n.Text)
}

// All yields the node and everything below it, parents first.
func (n *Node) All() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { n.Has(func(n *Node) bool { return !yield(n) }) }
}

// Has reports whether the node or any below it passes the test.
func (n *Node) Has(test func(*Node) bool) bool {
	return test(n) || slices.ContainsFunc(n.Args, func(arg *Node) bool { return arg.Has(test) })
}

// Rewrite returns a copy in which change has been applied to each node, children first.
func (n *Node) Rewrite(change func(*Node) *Node) *Node {
	args := make([]*Node, len(n.Args))
	for i, arg := range n.Args {
		args[i] = arg.Rewrite(change)
	}
	return change(New(n.Kind, n.Text, args...))
}

// Target returns the variable, element or field that the node itself writes to, or nil.
func (n *Node) Target() *Node {
	switch {
	case slices.Contains([]Kind{Assign, Prefix, Postfix, ForIn, Delete}, n.Kind), n.Kind == Getline && n.Args[0].Kind != None:
		return n.Args[0]
	case n.Is(Builtin, "split"):
		return n.Args[1]
	case n.Is(Builtin, "sub", "gsub") && len(n.Args) == 3:
		return n.Args[2]
	}
	return nil
}

// IsExpression reports whether the node is not one of the kinds that can only be a statement.
func (n *Node) IsExpression() bool { return n.Kind < Block }

// IsTest reports whether the node's value is always 0 or 1.
func (n *Node) IsTest() bool {
	return n.Kind == In || n.Is(Unary, "!") || n.Is(Number, "0", "1") || n.Kind == Binary && binaryLevels[n.Text] <= compareLevel
}
