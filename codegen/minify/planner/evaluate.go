package planner

import (
	"slices"

	"datum/codegen/awk"
)

// evaluate traces an expression, and notes what it came to.
func (f *frame) evaluate(n *awk.Node) values {
	before := f.effects
	result := f.valuesOf(n)
	seen := f.see(n)
	seen.values.add(result)
	seen.hasEffect = seen.hasEffect || f.effects != before
	return result
}

func (f *frame) valuesOf(n *awk.Node) (result values) {
	switch n.Kind {
	case awk.None, awk.Number, awk.String:
		return only(n.Kind, n.Text)
	case awk.Variable:
		return f.load(n.Text)
	case awk.Element:
		return f.element(n)
	case awk.In:
		return f.contains(n)
	case awk.Call:
		return f.call(n)
	case awk.Binary:
		return f.binary(n)
	case awk.Choice:
		condition := f.evaluate(n.Args[0])
		if condition.mayHold() {
			result.add(f.evaluate(n.Args[1]))
		}
		if condition.mayFail() {
			result.add(f.evaluate(n.Args[2]))
		}
		return result
	default:
		return f.operation(n)
	}
}

func (f *frame) operation(n *awk.Node) values {
	switch {
	case n.Is(awk.Unary, "!"):
		operand := f.evaluate(n.Args[0])
		return truths(operand.mayFail(), operand.mayHold())
	case n.Is(awk.Assign, "="):
		value := f.evaluate(n.Args[1])
		f.store(n.Args[0], value)
		return value
	case f.searchesInVain(f.function, n):
		return truths(false, true)
	}
	for _, arg := range n.Args {
		if arg == n.Target() {
			f.store(arg, unknown)
		} else {
			f.evaluate(arg)
		}
	}
	if actsOutside(n) {
		f.act(true)
	}
	return unknown
}

func (f *frame) binary(n *awk.Node) values {
	left := f.evaluate(n.Args[0])
	var right values
	switch n.Text {
	case "&&":
		if left.mayHold() {
			right = f.evaluate(n.Args[1])
		}
		return truths(right.mayHold(), left.mayFail() || right.mayFail())
	case "||":
		if left.mayFail() {
			right = f.evaluate(n.Args[1])
		}
		return truths(left.mayHold() || right.mayHold(), right.mayFail())
	}
	right = f.evaluate(n.Args[1])
	if comparisons[n.Text] != nil {
		return compare(n.Text, left, right)
	}
	return unknown
}

func (f *frame) call(n *awk.Node) values {
	args := make([]values, len(n.Args))
	for i, arg := range n.Args {
		args[i] = f.evaluate(arg)
		if arg.Kind == awk.Variable && f.arrays[arg.Text] {
			// The function may put anything in it.
			f.fill(arg.Text)
			f.widen(f.variable(arg.Text), unknown)
		}
	}
	if slices.ContainsFunc(args, func(arg values) bool { return !arg.isReached() }) {
		return values{}
	}
	callee := f.enter(f.byName[n.Text], f.typeName, args)
	if callee.leaks {
		f.act(true)
	}
	return callee.result
}

func (f *frame) act(outlastsCall bool) {
	f.effects++
	if outlastsCall {
		f.raise(&f.leaks)
	}
}

func (f *frame) variable(name string) *values {
	scope := f.globals
	if isLocal(name) {
		scope = f.locals
	}
	if scope[name] == nil {
		scope[name] = new(unset)
	}
	return scope[name]
}

func (f *frame) load(name string) values {
	if value, isPinned := f.pinned[name]; isPinned {
		return value
	}
	switch fixed := f.Fixed[name]; {
	case fixed != nil:
		return only(fixed.Kind, fixed.Text)
	case name == typeVariable:
		return f.typeValues(f.typeName)
	case f.isShared(name), f.arrays[name]:
		return unknown
	}
	return *f.variable(name)
}

func (f *frame) store(target *awk.Node, value values) {
	if target.Kind == awk.Field {
		f.evaluate(target.Args[0])
		f.act(true)
		return
	}
	if target.Kind == awk.Element {
		f.subscript(target)
		target = target.Args[0]
	}
	name := target.Text
	f.fill(name)
	f.widen(f.variable(name), value)
	f.act(!isLocal(name) || f.arrays[name] && slices.Contains(f.function.Params[:f.passed], name))
}

func (f *frame) fill(array string) {
	if !f.filled[array] {
		f.filled[array], f.grew = true, true
	}
}

// isFollowed tells the arrays whose elements are traced from those that may have come from anywhere.
func (f *frame) isFollowed(array string) bool { return !isLocal(array) && !f.isShared(array) }

func (f *frame) mayBeFilled(array string) bool { return !f.isFollowed(array) || f.filled[array] }

func (f *frame) subscript(n *awk.Node) (key values) {
	for _, part := range n.Args[1:] {
		key = f.evaluate(part)
	}
	if len(n.Args) > 2 {
		return unknown
	}
	return key
}

func (f *frame) element(n *awk.Node) values {
	array, key := n.Args[0].Text, f.subscript(n)
	if array == fieldsArray {
		found, mayLack := f.lookUp(f.typeName, key)
		if mayLack {
			found.add(unset)
		}
		return found
	}
	if !f.isFollowed(array) {
		return unknown
	}
	return *f.variable(array)
}

func (f *frame) contains(n *awk.Node) values {
	array, key := n.Args[0].Text, f.subscript(n)
	if array == fieldsArray {
		found, mayLack := f.lookUp(f.typeName, key)
		return truths(found.isReached(), mayLack)
	}
	return truths(f.mayBeFilled(array), true)
}
