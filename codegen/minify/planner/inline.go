package planner

import (
	"slices"

	"datum/codegen/awk"
)

const (
	// maxLocals keeps a call within the spare room of mawk's stack, which grows only between calls.
	maxLocals = 10
	// tinyExpression is how many nodes compress to about as little as a call.
	tinyExpression = 10
)

// inline puts the bodies of functions in place of their calls, where that is shorter.
func (p *program) inline() {
	calls := p.calls()
	for _, callee := range slices.Backward(p.functions) {
		// What is known of the selection hangs on these names.
		if callee.Name == selector || callee.Name == restorer || callee.Name == p.entriesReader {
			continue
		}
		// Inlining copies the calls in a body, so the list of them is stale only then.
		if p.inlineFunction(callee, calls[callee.Name]) {
			calls = p.calls()
		}
	}
}

func (p *program) inlineFunction(callee *awk.Function, calls []*awk.Node) (isDone bool) {
	if len(calls) == 0 || callee.Body.Has(func(n *awk.Node) bool { return n.Is(awk.Call, callee.Name) }) {
		return false
	}
	return p.inlineExpression(callee, calls) || len(calls) == 1 && slices.ContainsFunc(p.functions, func(caller *awk.Function) bool {
		return caller.Name != awk.Begin && p.inlineBody(site{caller: caller, callee: callee, call: calls[0]}, caller.Body)
	})
}

// inlineExpression handles a function that only returns an expression.
func (p *program) inlineExpression(callee *awk.Function, calls []*awk.Node) bool {
	if len(callee.Body.Args) != 1 || !returnsValue(callee.Body.Args[0]) {
		return false
	}
	value := callee.Body.Args[0].Args[0]
	if len(calls) > 1 && len(slices.Collect(value.All())) > tinyExpression {
		return false
	}
	if slices.ContainsFunc(calls, func(call *awk.Node) bool { return !p.canSubstitute(callee, value, call) }) {
		return false
	}
	// Inner calls come first, since they are among the arguments of outer ones.
	for _, call := range slices.Backward(calls) {
		args := map[string]*awk.Node{}
		for i, arg := range call.Args {
			args[callee.Params[i]] = arg
		}
		*call = *substituted(value, args)
	}
	callee.Body = block()
	return true
}

// canSubstitute reports whether each argument would have the same value if it
// were worked out where the expression uses it.
func (p *program) canSubstitute(callee *awk.Function, value, call *awk.Node) bool {
	if len(call.Args) != len(callee.Params) || !p.arePure(call.Args) {
		return false
	}
	for i, arg := range call.Args {
		param := callee.Params[i]
		isOnce := arg.Kind == awk.Variable || mentions(value, param) <= 1
		if !p.staysTheSame(arg, param, value) && (!isOnce || !p.isPure(value)) {
			return false
		}
	}
	return true
}

// staysTheSame reports whether an argument can stand for its parameter throughout a body.
func (p *program) staysTheSame(arg *awk.Node, param string, body *awk.Node) bool {
	if p.arrays[param] {
		return true
	}
	return !writes(body, param) && (isLiteral(arg) || arg.Kind == awk.Variable && isLocal(arg.Text))
}

func substituted(n *awk.Node, args map[string]*awk.Node) *awk.Node {
	return n.Rewrite(func(n *awk.Node) *awk.Node {
		if n.Kind == awk.Variable && args[n.Text] != nil {
			return substituted(args[n.Text], nil)
		}
		return n
	})
}

// site is the only call of a function.
type site struct {
	caller, callee *awk.Function
	call           *awk.Node
	isInLoop       bool
}

// inlineBody looks below a node for a statement that starts with the call, and
// puts the function's statements before it.
func (p *program) inlineBody(s site, n *awk.Node) (isDone bool) {
	s.isInLoop = s.isInLoop || n.Kind == awk.For || n.Kind == awk.ForIn
	for i, statement := range n.Args {
		if n.Kind != awk.Block || !startsWith(statement, s.call) {
			if p.inlineBody(s, statement) {
				return true
			}
			continue
		}
		body, result := s.callee.Body.Args, none()
		switch hasValue := returnsValue(last(s.callee.Body)); {
		case statement.Kind == awk.Return && statement.Args[0] == s.call:
			// Its returns serve for the caller's.
		case hasValue && !hasReturn(body[:len(body)-1]):
			body, result = body[:len(body)-1], last(s.callee.Body).Args[0]
		case statement != s.call || hasReturn(body):
			return false
		}
		start, args, canMove := p.moveLocals(s)
		if canMove {
			*s.call = *substituted(result, args)
			n.Args = slices.Insert(n.Args, i, slices.Concat(start, substituted(block(body...), args).Args)...)
			s.callee.Body = block()
		}
		return canMove
	}
	return false
}

// startsWith reports whether the call is the first thing that a node does, and is made once.
func startsWith(n, call *awk.Node) bool {
	switch {
	case n == call:
		return true
	case n.Is(awk.Assign, "=") && n.Args[0].Kind == awk.Variable:
		return startsWith(n.Args[1], call)
	case slices.Contains([]awk.Kind{awk.If, awk.For, awk.Return, awk.Unary, awk.Binary, awk.Choice}, n.Kind):
		return startsWith(n.Args[0], call)
	}
	return false
}

// moveLocals gives the caller the variables of the function. It returns the
// statements that set them, and the arguments that need no variable.
func (p *program) moveLocals(s site) (start []*awk.Node, args map[string]*awk.Node, canMove bool) {
	args = map[string]*awk.Node{}
	locals := slices.Clone(s.caller.Params)
	argumentsWrite := block(s.call.Args...).Has(func(n *awk.Node) bool { return n.Target() != nil })
	for i, param := range s.callee.Params {
		switch {
		case i >= len(s.call.Args):
			// In a loop it would start with what the last turn left.
			if s.isInLoop && !isSetFirst(s.callee.Body, param) {
				return nil, nil, false
			}
		case argumentsWrite && !p.arrays[param], !p.staysTheSame(s.call.Args[i], param, s.callee.Body):
			start = append(start, awk.New(awk.Assign, "=", awk.New(awk.Variable, param), s.call.Args[i]))
		default:
			args[param] = s.call.Args[i]
			continue
		}
		locals = append(locals, param)
	}
	if len(locals) > max(maxLocals, len(s.caller.Params)) {
		return nil, nil, false
	}
	s.caller.Params = locals
	return start, args, true
}
