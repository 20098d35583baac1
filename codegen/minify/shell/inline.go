package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// inline puts the body of a function in place of its only call, if that has no arguments.
func inline(file *syntax.File) {
	reached, callsOf := reach(file), callsIn(file)
	for _, f := range reached.functions {
		calls := callsOf[f.Name.Value]
		if reached.namedInText[f] || len(calls) != 1 || callsIn(f)[f.Name.Value] != nil || !isPlain(f.Body) || needsItsCall(f) {
			continue
		}
		if call := calls[0].Cmd.(*syntax.CallExpr); len(call.Args) == 1 && len(call.Assigns) == 0 {
			calls[0].Cmd, f.Body = f.Body.Cmd, &syntax.Stmt{Cmd: outcome(true)}
		}
	}
}

// callsIn lists the calls by the name of their command.
func callsIn(root syntax.Node) map[string][]*syntax.Stmt {
	calls := map[string][]*syntax.Stmt{}
	for statement := range all[*syntax.Stmt](root) {
		if call, isCall := statement.Cmd.(*syntax.CallExpr); isCall {
			calls[commandName(call)] = append(calls[commandName(call)], statement)
		}
	}
	return calls
}

// needsItsCall reports whether a function returns, or touches its arguments.
func needsItsCall(f *syntax.FuncDecl) bool {
	for node := range syntax.Preorder(f) {
		switch node := node.(type) {
		case *syntax.CallExpr:
			if slices.Contains([]string{"getopts", "local", "return", "set", "shift"}, commandName(node)) {
				return true
			}
		case *syntax.ParamExp:
			if strings.ContainsAny(node.Param.Value[:1], "123456789@*#") {
				return true
			}
		case *syntax.WordIter:
			if !node.InPos.IsValid() {
				return true
			}
		}
	}
	return false
}
