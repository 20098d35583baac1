package shell

import (
	"maps"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// constants are variables with their values.
type constants map[string]string

// fold decides the tests and cases in functions that hang only on fixed variables.
func fold(file *syntax.File, fixed constants) {
	for function := range all[*syntax.FuncDecl](file) {
		known := maps.Clone(fixed)
		for _, name := range variableNames(function).set {
			delete(known, name.Value)
		}
		for _, statement := range slices.Backward(slices.Collect(all[*syntax.Stmt](function))) {
			statement.Cmd = known.folded(statement.Cmd)
		}
	}
}

func (c constants) folded(command syntax.Command) syntax.Command {
	switch command := command.(type) {
	case *syntax.CallExpr:
		if holds, isKnown := c.test(command); isKnown {
			return outcome(holds)
		}
	case *syntax.BinaryCmd:
		return foldedList(command)
	case *syntax.IfClause:
		return foldedIf(command)
	case *syntax.CaseClause:
		return c.foldedCase(command)
	}
	return command
}

func outcome(succeeds bool) syntax.Command {
	name := "false"
	if succeeds {
		name = ":"
	}
	return &syntax.CallExpr{Args: []*syntax.Word{{Parts: []syntax.WordPart{&syntax.Lit{Value: name}}}}}
}

// outcomeOf recognises what outcome makes.
func outcomeOf(statements ...*syntax.Stmt) (succeeds, isKnown bool) {
	if len(statements) != 1 || !isPlain(statements[0]) {
		return false, false
	}
	call, isCall := statements[0].Cmd.(*syntax.CallExpr)
	if !isCall || len(call.Args) != 1 || len(call.Assigns) > 0 {
		return false, false
	}
	return commandName(call) == ":", commandName(call) == ":" || commandName(call) == "false"
}

func isPlain(statement *syntax.Stmt) bool {
	return !statement.Negated && !statement.Background && len(statement.Redirs) == 0
}

func grouped(statements ...*syntax.Stmt) syntax.Command {
	if len(statements) == 0 {
		return outcome(true)
	}
	// Only a simple command means the same in every place without braces.
	if call, isCall := statements[0].Cmd.(*syntax.CallExpr); isCall && len(statements) == 1 && isPlain(statements[0]) {
		return call
	}
	return &syntax.Block{Stmts: statements}
}

func foldedList(list *syntax.BinaryCmd) syntax.Command {
	succeeds, isKnown := outcomeOf(list.X)
	switch {
	case !isKnown || list.Op == syntax.Pipe:
		return list
	case succeeds == (list.Op == syntax.AndStmt):
		return grouped(list.Y)
	}
	return list.X.Cmd
}

func foldedIf(clause *syntax.IfClause) syntax.Command {
	var kept []*syntax.IfClause
	for branch := clause; branch != nil; branch = branch.Else {
		holds, isKnown := outcomeOf(branch.Cond...)
		if !isKnown {
			kept = append(kept, &syntax.IfClause{Cond: branch.Cond, Then: branch.Then})
		} else if holds {
			kept = append(kept, &syntax.IfClause{Then: branch.Then})
			break
		}
	}
	if len(kept) == 0 {
		return outcome(true)
	}
	if len(kept[0].Cond) == 0 {
		return grouped(kept[0].Then...)
	}
	for i, branch := range kept[1:] {
		kept[i].Else = branch
	}
	return kept[0]
}

func (c constants) foldedCase(clause *syntax.CaseClause) syntax.Command {
	subject, isKnown := c.text(clause.Word.Parts, true)
	if !isKnown {
		return clause
	}
	for _, item := range clause.Items {
		for _, pattern := range item.Patterns {
			text, isKnown := c.text(pattern.Parts, false)
			if !isKnown {
				return clause
			}
			if text == subject {
				return grouped(item.Stmts...)
			}
		}
	}
	return outcome(true)
}

// test decides [ -n A ], [ -z A ], [ A = B ] and [ A != B ].
func (c constants) test(call *syntax.CallExpr) (holds, isKnown bool) {
	if commandName(call) != "[" {
		return false, false
	}
	var words []string
	for _, word := range call.Args[1 : len(call.Args)-1] {
		text, isKnown := c.text(word.Parts, false)
		if !isKnown {
			return false, false
		}
		words = append(words, text)
	}
	switch {
	case len(words) == 2 && (words[0] == "-n" || words[0] == "-z"):
		return (words[1] == "") == (words[0] == "-z"), true
	case len(words) == 3 && (words[1] == "=" || words[1] == "!="):
		return (words[0] == words[2]) == (words[1] == "="), true
	}
	return false, false
}

// text returns what the parts of a word stand for. isWhole says that the shell does not split it.
func (c constants) text(parts []syntax.WordPart, isWhole bool) (text string, isKnown bool) {
	for _, part := range parts {
		piece, isKnown := "", false
		switch part := part.(type) {
		case *syntax.Lit:
			piece, isKnown = part.Value, !strings.ContainsAny(part.Value, `\*?[~`)
		case *syntax.SglQuoted:
			piece, isKnown = part.Value, true
		case *syntax.DblQuoted:
			piece, isKnown = c.text(part.Parts, true)
		case *syntax.ParamExp:
			piece, isKnown = c[part.Param.Value]
			isKnown = isKnown && isWhole && part.Exp == nil && !part.Length
		}
		if !isKnown {
			return "", false
		}
		text += piece
	}
	return text, true
}
