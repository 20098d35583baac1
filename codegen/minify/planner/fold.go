package planner

import "datum/codegen/awk"

// fold drops what no run reaches, and puts constants for what never varies.
func (p *program) fold() {
	t := p.trace()
	p.pure = map[string]bool{}
	for _, f := range t.frames {
		isPure, isKnown := p.pure[f.function.Name]
		p.pure[f.function.Name] = !f.leaks && (isPure || !isKnown)
	}
	for _, f := range p.functions {
		f.Body = t.folded(f.Body)
	}
}

func (t *trace) folded(n *awk.Node) *awk.Node {
	if value, isKnown := t.quietValues(n); isKnown && len(value.known) == 1 && value.known[0].kind != awk.None {
		return awk.New(value.known[0].kind, value.known[0].text)
	}
	result := awk.New(n.Kind, n.Text)
	for i, arg := range n.Args {
		value, isKnown := t.quietValues(arg)
		switch {
		case n.Kind == awk.Block && t.isIdle(arg):
		case n.Kind == awk.Concat && isKnown && !value.may(func(c constant) bool { return c.text != "" }):
			result.Args = append(result.Args, awk.New(awk.String, ""))
		case isCondition(n, i) && isKnown && value.mayHold() != value.mayFail():
			result.Args = append(result.Args, truth(value.mayHold()))
		case t.seen[arg] == nil && (n.Kind == awk.Choice || n.Kind == awk.Binary):
			result.Args = append(result.Args, truth(false))
		default:
			result.Args = append(result.Args, t.folded(arg))
		}
	}
	return result
}

// quietValues returns the values of an expression that was reached and has no effect.
func (t *trace) quietValues(n *awk.Node) (value values, isKnown bool) {
	seen := t.seen[n]
	if seen == nil || seen.hasEffect || n.Kind == awk.None {
		return values{}, false
	}
	return seen.values, seen.values.isReached()
}

func (t *trace) isIdle(statement *awk.Node) bool {
	_, isQuiet := t.quietValues(statement)
	return isQuiet || t.seen[statement] == nil || statement.Kind == awk.ForIn && t.seen[last(statement)] == nil
}
