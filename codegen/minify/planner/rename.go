package planner

import (
	"slices"

	"datum/codegen/awk"
	"datum/codegen/minify/names"
)

// rename gives locals small letters, and functions and globals capitals, so that none hides another.
func (p *program) rename() {
	var uses []string
	for _, n := range p.nodes() {
		if n.Kind == awk.Call || n.Kind == awk.Variable && !isLocal(n.Text) && !p.isShared(n.Text) {
			uses = append(uses, n.Text)
		}
	}
	isTaken := func(name string) bool { return awk.IsReserved(name) || slices.Contains(p.Inputs, name) }
	short := names.Shorten(uses, names.Upper, isTaken)
	for _, f := range p.functions {
		next := 0
		for i, param := range f.Params {
			for isTaken(names.Nth(next, names.Lower)) {
				next++
			}
			short[param] = names.Nth(next, names.Lower)
			f.Params[i] = short[param]
			next++
		}
		f.Body = f.Body.Rewrite(func(n *awk.Node) *awk.Node {
			if (n.Kind == awk.Call || n.Kind == awk.Variable) && short[n.Text] != "" {
				n.Text = short[n.Text]
			}
			return n
		})
		if f.Name != awk.Begin {
			f.Name = short[f.Name]
		}
	}
}
