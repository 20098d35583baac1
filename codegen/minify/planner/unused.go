package planner

import (
	"slices"

	"datum/codegen/awk"
)

// dropUnused drops the functions, results, variables and parameters that nothing uses.
func (p *program) dropUnused() {
	p.dropFunctions()
	p.dropResults()
	p.dropWrites()
	p.dropLastWrites()
	p.dropParameters()
	p.findArrays()
}

// dropFunctions also puts each function after its first caller.
func (p *program) dropFunctions() {
	var reached []*awk.Function
	var visit func(f *awk.Function)
	visit = func(f *awk.Function) {
		if slices.Contains(reached, f) {
			return
		}
		reached = append(reached, f)
		for n := range f.Body.All() {
			if n.Kind == awk.Call {
				visit(p.byName[n.Text])
			}
		}
	}
	visit(p.byName[awk.Begin])
	p.functions = reached
}

// usedResults has the functions that are called other than as a statement.
func (p *program) usedResults() map[string]bool {
	used := map[string]bool{}
	for _, n := range p.nodes() {
		for _, arg := range n.Args {
			if arg.Kind == awk.Call && n.Kind != awk.Block {
				used[arg.Text] = true
			}
		}
	}
	return used
}

func (p *program) dropResults() {
	used := p.usedResults()
	for _, f := range p.functions {
		f.Body = f.Body.Rewrite(func(n *awk.Node) *awk.Node {
			if returnsValue(n) && !used[f.Name] {
				return block(n.Args[0], awk.New(awk.Return, "", none()))
			}
			return n
		})
	}
}

// returnLastCalls undoes dropResults where that saved nothing.
func (p *program) returnLastCalls() {
	used := p.usedResults()
	for f, n := range p.nodes() {
		if count := len(n.Args); !used[f.Name] && n.Kind == awk.Block && count > 1 && isBareReturn(last(n)) && n.Args[count-2].Kind == awk.Call {
			n.Args = append(n.Args[:count-2], awk.New(awk.Return, "", n.Args[count-2]))
		}
	}
}

// dropWrites drops the assignments to variables that are never read.
func (p *program) dropWrites() {
	reads := p.countReads()
	isUnread := func(n *awk.Node) bool { return reads[written(n)] == 0 && !p.isShared(written(n)) }
	for _, f := range p.functions {
		f.Body = f.Body.Rewrite(func(n *awk.Node) *awk.Node {
			if p.isPlainWrite(n) && isUnread(n) {
				return n.Args[1]
			}
			if n.Kind == awk.Block {
				n.Args = slices.DeleteFunc(n.Args, func(n *awk.Node) bool { return p.isUpdate(n) && isUnread(n) })
			}
			return n
		})
	}
}

// dropLastWrites drops the assignments to locals that nothing further down mentions.
func (p *program) dropLastWrites() {
	for _, f := range p.functions {
		p.dropLastWritesIn(f.Body, block())
	}
}

func (p *program) dropLastWritesIn(n, after *awk.Node) {
	for i, statement := range slices.Backward(n.Args) {
		rest := block(block(n.Args[i+1:]...), after)
		switch name := written(statement); {
		case statement.Kind == awk.If:
			p.dropLastWritesIn(statement.Args[1], rest)
			p.dropLastWritesIn(statement.Args[2], rest)
		case p.isUpdate(statement) && isLocal(name) && !p.arrays[name] && mentions(rest, name) == 0:
			n.Args[i] = none()
		}
	}
}

// countReads leaves out the uses of a variable that only serve to change it.
func (p *program) countReads() map[string]int {
	reads, updates := map[string]int{}, map[*awk.Node]bool{}
	for _, n := range p.nodes() {
		switch {
		case n.Kind == awk.Variable:
			reads[n.Text]++
		case p.isPlainWrite(n) && !updates[n]:
			reads[written(n)]--
		case n.Kind == awk.Block:
			for _, statement := range n.Args {
				if p.isUpdate(statement) {
					updates[statement] = true
					reads[written(statement)] -= mentions(statement, written(statement))
				}
			}
		case n.Kind == awk.Call:
			// The caller may read an array that it passes.
			for _, param := range p.byName[n.Text].Params[:len(n.Args)] {
				if p.arrays[param] {
					reads[param]++
				}
			}
		}
	}
	return reads
}

// isPlainWrite reports whether an expression could give way to its right side.
func (p *program) isPlainWrite(n *awk.Node) bool {
	return n.Is(awk.Assign, "=") && written(n) != "" && p.isPure(n.Args[0])
}

// isUpdate reports whether a statement changes one variable, and does nothing else.
func (p *program) isUpdate(n *awk.Node) bool {
	return written(n) != "" && n.Kind != awk.ForIn && !actsOutside(n) && p.arePure(n.Args)
}

func (p *program) dropParameters() {
	calls := p.calls()
	for _, f := range p.functions {
		for i, param := range slices.Backward(f.Params) {
			isNeeded := func(call *awk.Node) bool { return i < len(call.Args) && !p.isPure(call.Args[i]) }
			if mentions(f.Body, param) > 0 || slices.ContainsFunc(calls[f.Name], isNeeded) {
				continue
			}
			f.Params = slices.Delete(f.Params, i, i+1)
			for _, call := range calls[f.Name] {
				if i < len(call.Args) {
					call.Args = slices.Delete(call.Args, i, i+1)
				}
			}
		}
	}
}
