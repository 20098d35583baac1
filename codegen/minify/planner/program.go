package planner

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"datum/codegen/awk"
)

// program is a program while it is being changed. A local variable is named
// FUNCTION.NAME, so that code can move between functions without a clash.
type program struct {
	Facts
	functions []*awk.Function
	byName    map[string]*awk.Function
	arrays    map[string]bool
	pure      map[string]bool // the functions that only return a value

	entriesReader string          // the function that reads the manifest
	reselects     map[string]bool // the functions that may leave another entry selected
}

func newProgram(functions []*awk.Function, facts Facts) (*program, error) {
	p := &program{Facts: facts, functions: functions, byName: map[string]*awk.Function{}}
	for _, f := range functions {
		if p.byName[f.Name] != nil {
			return nil, fmt.Errorf("awk: %s is defined twice", f.Name)
		}
		p.byName[f.Name] = f
		qualifyLocals(f)
	}
	if p.byName[awk.Begin] == nil {
		return nil, errors.New("awk: there is no BEGIN action")
	}
	for f, n := range p.nodes() {
		if n.Kind == awk.Call && (p.byName[n.Text] == nil || len(n.Args) > len(p.byName[n.Text].Params)) {
			return nil, fmt.Errorf("awk: %s calls %s, which is unknown or takes fewer arguments", f.Name, n.Text)
		}
		if facts.Fixed[written(n)] != nil {
			return nil, fmt.Errorf("awk: %s changes %s, which is taken to be fixed", f.Name, written(n))
		}
	}
	p.findArrays()
	return p, p.studySelection()
}

func qualifyLocals(f *awk.Function) {
	for n := range f.Body.All() {
		if n.Is(awk.Variable, f.Params...) {
			n.Text = f.Name + "." + n.Text
		}
	}
	for i, param := range f.Params {
		f.Params[i] = f.Name + "." + param
	}
}

func isLocal(name string) bool { return strings.Contains(name, ".") }

// isShared reports whether a variable is also known outside the program's text.
func (p *program) isShared(name string) bool {
	return awk.IsSpecial(name) || slices.Contains(p.Inputs, name)
}

// nodes yields every node with its function.
func (p *program) nodes() iter.Seq2[*awk.Function, *awk.Node] {
	return func(yield func(*awk.Function, *awk.Node) bool) {
		for _, f := range p.functions {
			if f.Body.Has(func(n *awk.Node) bool { return !yield(f, n) }) {
				return
			}
		}
	}
}

// calls lists the calls of each function.
func (p *program) calls() map[string][]*awk.Node {
	calls := map[string][]*awk.Node{}
	for _, n := range p.nodes() {
		if n.Kind == awk.Call {
			calls[n.Text] = append(calls[n.Text], n)
		}
	}
	return calls
}

// findArrays also follows calls: what is passed for an array is one, and so is
// a parameter that is given one.
func (p *program) findArrays() {
	p.arrays = map[string]bool{}
	for known := -1; known != len(p.arrays); {
		known = len(p.arrays)
		for _, n := range p.nodes() {
			switch {
			case n.Kind == awk.Element, n.Kind == awk.In, n.Kind == awk.Delete && n.Args[0].Kind == awk.Variable:
				p.arrays[n.Args[0].Text] = true
			case n.Kind == awk.ForIn, n.Is(awk.Builtin, "split"):
				p.arrays[n.Args[1].Text] = true
			case n.Kind == awk.Call:
				p.shareArrays(n)
			}
		}
	}
}

func (p *program) shareArrays(call *awk.Node) {
	for i, arg := range call.Args {
		if param := p.byName[call.Text].Params[i]; arg.Kind == awk.Variable && (p.arrays[param] || p.arrays[arg.Text]) {
			p.arrays[param], p.arrays[arg.Text] = true, true
		}
	}
}

// isPure reports whether an expression does nothing but give a value.
func (p *program) isPure(n *awk.Node) bool {
	return !n.Has(func(n *awk.Node) bool {
		return n.Target() != nil || actsOutside(n) || n.Kind == awk.Call && !p.pure[n.Text]
	})
}

func (p *program) arePure(nodes []*awk.Node) bool { return p.isPure(block(nodes...)) }
