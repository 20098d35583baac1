package planner

import (
	"cmp"
	"maps"
	"slices"

	"datum/codegen/awk"
	"datum/codegen/minify/names"
)

// rename keeps the names of locals apart from all others, so that none hides another.
func (p *program) rename() {
	short := map[string]string{}
	isTaken := func(name string) bool { return awk.IsReserved(name) || slices.Contains(p.Inputs, name) }
	calls := p.calls()
	for _, f := range p.functions {
		sortLocals(f, calls[f.Name])
		maps.Copy(short, names.Scheme{Singles: names.Lower, Initials: names.Upper, IsTaken: isTaken}.Shorten(f.Params))
	}
	locals := slices.Collect(maps.Values(short))

	var uses []string
	for _, n := range p.nodes() {
		if n.Kind == awk.Call || n.Kind == awk.Variable && !isLocal(n.Text) && !p.isShared(n.Text) {
			uses = append(uses, n.Text)
		}
	}
	maps.Copy(short, names.Scheme{
		Singles:  names.Upper + names.Lower,
		Initials: names.Lower,
		IsTaken:  func(name string) bool { return isTaken(name) || slices.Contains(locals, name) },
	}.Shorten(uses))

	for _, f := range p.functions {
		f.Name = cmp.Or(short[f.Name], f.Name)
		for i, param := range f.Params {
			f.Params[i] = short[param]
		}
		f.Body = f.Body.Rewrite(func(n *awk.Node) *awk.Node {
			if n.Kind == awk.Call || n.Kind == awk.Variable {
				n.Text = cmp.Or(short[n.Text], n.Text)
			}
			return n
		})
	}
}

// sortLocals puts the commonest first, where the cheapest names go. What callers pass stays in place.
func sortLocals(f *awk.Function, calls []*awk.Node) {
	passed := 0
	for _, call := range calls {
		passed = max(passed, len(call.Args))
	}
	slices.SortStableFunc(f.Params[passed:], func(a, b string) int { return cmp.Compare(mentions(f.Body, b), mentions(f.Body, a)) })
}
