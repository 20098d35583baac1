package shell

import (
	"cmp"
	"fmt"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// formatter writes commands on one line. The library's printer can do that or
// leave out spaces, but not both, so it is given only the words.
type formatter struct {
	words *syntax.Printer
	err   error
}

func format(file *syntax.File) (string, error) {
	f := &formatter{words: syntax.NewPrinter(syntax.Minify(true))}
	// Braces at the top stay, since they keep a script that was cut short from running.
	text := strings.Join(each(file.Stmts, f.statement), ";") + "\n"
	return text, f.err
}

func (f *formatter) refuse(node syntax.Node, what string) string {
	f.err = cmp.Or(f.err, fmt.Errorf("%s: cannot minify %s", node.Pos(), what))
	return ""
}

func (f *formatter) list(statements []*syntax.Stmt) string {
	return strings.Join(each(statements, func(statement *syntax.Stmt) string {
		if block, isBlock := statement.Cmd.(*syntax.Block); isBlock && isPlain(statement) {
			return f.list(block.Stmts)
		}
		return f.statement(statement)
	}), ";")
}

func each[T any](items []T, text func(T) string) []string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = text(item)
	}
	return texts
}

func (f *formatter) statement(statement *syntax.Stmt) string {
	if statement.Background {
		return f.refuse(statement, "a job in the background")
	}
	text := f.command(statement.Cmd)
	if len(statement.Redirs) > 0 {
		text += " " + strings.Join(each(statement.Redirs, f.redirect), " ")
	}
	if statement.Negated {
		return "! " + text
	}
	return text
}

func (f *formatter) redirect(redirect *syntax.Redirect) string {
	if redirect.Op == syntax.Hdoc || redirect.Op == syntax.DashHdoc {
		return f.refuse(redirect, "a here-document")
	}
	text := redirect.Op.String() + f.word(redirect.Word)
	if redirect.N != nil {
		return redirect.N.Value + text
	}
	return text
}

func (f *formatter) command(command syntax.Command) string {
	switch command := command.(type) {
	case nil:
		return ""
	case *syntax.CallExpr:
		return strings.Join(append(each(command.Assigns, f.assignment), each(command.Args, f.word)...), " ")
	case *syntax.BinaryCmd:
		return f.statement(command.X) + command.Op.String() + f.statement(command.Y)
	case *syntax.Block:
		return "{ " + f.list(command.Stmts) + ";}"
	case *syntax.Subshell:
		return f.parenthesised(command.Stmts)
	case *syntax.FuncDecl:
		return command.Name.Value + "()" + f.statement(command.Body)
	case *syntax.IfClause:
		return "if " + f.branches(command) + ";fi"
	case *syntax.WhileClause:
		keyword := "while "
		if command.Until {
			keyword = "until "
		}
		return keyword + f.list(command.Cond) + f.loopBody(command.Do)
	case *syntax.ForClause:
		return f.loopHead(command.Loop.(*syntax.WordIter)) + f.loopBody(command.Do)
	case *syntax.CaseClause:
		return "case " + f.word(command.Word) + " in " + strings.Join(each(command.Items, f.caseItem), "") + "esac"
	}
	return f.refuse(command, fmt.Sprintf("%T", command))
}

func (f *formatter) parenthesised(statements []*syntax.Stmt) string {
	body := f.list(statements)
	if strings.HasPrefix(body, "(") {
		body = " " + body // or it would be arithmetic
	}
	return "(" + body + ")"
}

func (f *formatter) branches(clause *syntax.IfClause) string {
	text := f.list(clause.Cond) + ";then " + f.list(clause.Then)
	switch next := clause.Else; {
	case next == nil:
		return text
	case len(next.Cond) == 0:
		return text + ";else " + f.list(next.Then)
	}
	return text + ";elif " + f.branches(clause.Else)
}

func (f *formatter) loopHead(loop *syntax.WordIter) string {
	if !loop.InPos.IsValid() {
		return "for " + loop.Name.Value
	}
	return "for " + loop.Name.Value + " in " + strings.Join(each(loop.Items, f.word), " ")
}

func (f *formatter) loopBody(statements []*syntax.Stmt) string {
	return ";do " + f.list(statements) + ";done"
}

func (f *formatter) caseItem(item *syntax.CaseItem) string {
	return strings.Join(each(item.Patterns, f.word), "|") + ")" + f.list(item.Stmts) + ";;"
}

func (f *formatter) assignment(assign *syntax.Assign) string {
	value := ""
	if assign.Value != nil {
		value = f.word(assign.Value)
	}
	if value == "''" {
		value = ""
	}
	return assign.Name.Value + "=" + value
}

func (f *formatter) word(word *syntax.Word) string {
	f.spellCommands(word.Parts)
	var text strings.Builder
	f.err = cmp.Or(f.err, f.words.Print(&text, word))
	return text.String()
}

// spellCommands turns command substitutions into text, which the library then leaves as it is.
func (f *formatter) spellCommands(parts []syntax.WordPart) {
	for i, part := range parts {
		switch part := part.(type) {
		case *syntax.CmdSubst:
			parts[i] = &syntax.Lit{ValuePos: part.Pos(), ValueEnd: part.End(), Value: "$" + f.parenthesised(part.Stmts)}
		case *syntax.DblQuoted:
			f.spellCommands(part.Parts)
		}
	}
}
