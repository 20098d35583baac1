// Package planner makes the awk half of a script small. It works out what one
// manifest can make the program do, drops the rest, and shortens what is left.
//
// The result behaves as the source does, provided that the source does not
// rely on what differs between awks, nor on the element that merely reading an
// array creates.
package planner

import "datum/codegen/awk"

// Facts is what is known about every run of a program.
type Facts struct {
	// Inputs are the variables that are set from outside. They keep their names.
	Inputs []string
	// Fixed has the String or Number for each input that is always the same.
	Fixed map[string]*awk.Node
	// Types has the fields of the entries in the manifest.
	Types map[string]*Fields
}

// Minify returns a small program that does what the source does, given the facts.
func Minify(source string, facts Facts) (string, error) {
	functions, err := awk.Parse(source)
	if err != nil {
		return "", err
	}
	p, err := newProgram(functions, facts)
	if err != nil {
		return "", err
	}
	// Inlining comes late, because it blurs what is known at each call.
	p.repeat(p.fold, p.simplify, p.dropUnused)
	p.repeat(p.inline, p.fold, p.simplify, p.dropUnused)
	p.returnLastCalls()
	p.rename()
	return awk.Format(p.functions), nil
}

// repeat runs passes until they find nothing more, since each makes work for the others.
func (p *program) repeat(passes ...func()) {
	for before := ""; before != awk.Format(p.functions); {
		before = awk.Format(p.functions)
		for _, pass := range passes {
			pass()
		}
	}
}
