package shell

import (
	"regexp"
	"slices"

	"mvdan.cc/sh/v3/syntax"

	"datum/codegen/minify/names"
)

// wordOrEscape also matches escapes, so that "\nsay" holds the word "say".
var wordOrEscape = regexp.MustCompile(`\\(?:\d{1,4}|.)|[A-Za-z_]\w*`)

// references is every way in which some code may name a function.
type references struct {
	commands []*syntax.Lit
	// words are those in any other text, from where they may yet be called, as by
	// trap or "$@". One that ends in an underscore may start a name, as in "check_$1".
	words map[string]bool
}

// referencesIn does not look inside the functions that are defined below root.
func referencesIn(root syntax.Node) references {
	r := references{words: map[string]bool{}}
	addWords := func(text string) {
		for _, word := range wordOrEscape.FindAllString(text, -1) {
			r.words[word] = true
		}
	}
	skipped := map[*syntax.Lit]bool{}
	syntax.Walk(root, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.FuncDecl:
			return false
		case *syntax.CallExpr:
			if commandName(node) != "" && len(node.Args[0].Parts) == 1 {
				name := node.Args[0].Parts[0].(*syntax.Lit)
				r.commands, skipped[name] = append(r.commands, name), true
			}
		case *syntax.Assign:
			skipped[node.Name] = true
		case *syntax.ParamExp:
			skipped[node.Param] = true
		case *syntax.Lit:
			if !skipped[node] {
				addWords(node.Value)
			}
		case *syntax.SglQuoted:
			addWords(node.Value)
		}
		return true
	})
	return r
}

func (r references) hasInText(name string) bool {
	for i := range name {
		if name[i] == '_' && r.words[name[:i+1]] {
			return true
		}
	}
	return r.words[name]
}

func isNamedInText(f *syntax.FuncDecl, code []references) bool {
	return slices.ContainsFunc(code, func(r references) bool { return r.hasInText(f.Name.Value) })
}

func (r references) calls(name string) bool {
	return slices.ContainsFunc(r.commands, func(command *syntax.Lit) bool { return command.Value == name })
}

// reach returns the functions that may run, and the references of all code that may.
func reach(file *syntax.File) (reached []*syntax.FuncDecl, code []references) {
	code = []references{referencesIn(file)}
	functions := slices.Collect(all[*syntax.FuncDecl](file))
	for i := 0; i < len(code); i++ {
		for _, f := range functions {
			if !slices.Contains(reached, f) && (code[i].calls(f.Name.Value) || code[i].hasInText(f.Name.Value)) {
				reached, code = append(reached, f), append(code, referencesIn(f.Body))
			}
		}
	}
	return reached, code
}

func dropUnreached(file *syntax.File) {
	reached, _ := reach(file)
	isUnreached := func(statement *syntax.Stmt) bool {
		f, isFunction := statement.Cmd.(*syntax.FuncDecl)
		return isFunction && !slices.Contains(reached, f)
	}
	file.Stmts = slices.DeleteFunc(file.Stmts, isUnreached)
	for block := range all[*syntax.Block](file) {
		block.Stmts = slices.DeleteFunc(block.Stmts, isUnreached)
	}
}

// renameFunctions passes over those that are named in text. So a step that
// fails is still reported under a name that means something.
func renameFunctions(file *syntax.File) {
	reached, code := reach(file)
	var commands, uses []*syntax.Lit
	for _, r := range code {
		commands = append(commands, r.commands...)
	}
	for _, f := range reached {
		if !isNamedInText(f, code) {
			uses = append(uses, f.Name)
			uses = append(uses, named(commands, f.Name.Value)...)
		}
	}
	shorten(uses, names.Upper, func(name string) bool { return len(named(commands, name)) > 0 })
}

func named(literals []*syntax.Lit, name string) []*syntax.Lit {
	return slices.DeleteFunc(slices.Clone(literals), func(literal *syntax.Lit) bool { return literal.Value != name })
}

func shorten(uses []*syntax.Lit, initials string, isTaken func(string) bool) {
	texts := make([]string, len(uses))
	for i, use := range uses {
		texts[i] = use.Value
	}
	short := names.Scheme{Singles: initials, Initials: initials, IsTaken: isTaken}.Shorten(texts)
	for i, use := range uses {
		use.Value = short[texts[i]]
	}
}
