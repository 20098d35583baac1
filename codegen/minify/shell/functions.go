package shell

import (
	"cmp"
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

// spellings lists the words by which text may name a function.
func spellings(name string) []string {
	words := []string{name}
	for i := range len(name) - 1 {
		if name[i] == '_' {
			words = append(words, name[:i+1])
		}
	}
	return words
}

// reachable is the code that may run.
type reachable struct {
	functions   []*syntax.FuncDecl
	holds       map[*syntax.FuncDecl]bool
	namedInText map[*syntax.FuncDecl]bool
	commands    map[string][]*syntax.Lit
}

// reach looks names up in maps, since a script has a function for each file that it writes.
func reach(file *syntax.File) reachable {
	byName, bySpelling := map[string][]*syntax.FuncDecl{}, map[string][]*syntax.FuncDecl{}
	for f := range all[*syntax.FuncDecl](file) {
		byName[f.Name.Value] = append(byName[f.Name.Value], f)
		for _, word := range spellings(f.Name.Value) {
			bySpelling[word] = append(bySpelling[word], f)
		}
	}
	r := reachable{holds: map[*syntax.FuncDecl]bool{}, namedInText: map[*syntax.FuncDecl]bool{}, commands: map[string][]*syntax.Lit{}}
	visit := func(code references) []*syntax.FuncDecl {
		var found []*syntax.FuncDecl
		for _, command := range code.commands {
			r.commands[command.Value] = append(r.commands[command.Value], command)
			found = append(found, byName[command.Value]...)
		}
		for word := range code.words {
			for _, f := range bySpelling[word] {
				r.namedInText[f], found = true, append(found, f)
			}
			delete(bySpelling, word)
		}
		return r.add(found)
	}
	for pending := visit(referencesIn(file)); len(pending) > 0; pending = pending[1:] {
		pending = append(pending, visit(referencesIn(pending[0].Body))...)
	}
	return r
}

// add returns those that are new. It sorts, so that the order of a map does not decide the short names.
func (r *reachable) add(found []*syntax.FuncDecl) (added []*syntax.FuncDecl) {
	slices.SortFunc(found, func(a, b *syntax.FuncDecl) int { return cmp.Compare(a.Pos().Offset(), b.Pos().Offset()) })
	for _, f := range found {
		if !r.holds[f] {
			r.holds[f], added = true, append(added, f)
		}
	}
	r.functions = append(r.functions, added...)
	return added
}

func dropUnreached(file *syntax.File) {
	reached := reach(file)
	isUnreached := func(statement *syntax.Stmt) bool {
		f, isFunction := statement.Cmd.(*syntax.FuncDecl)
		return isFunction && !reached.holds[f]
	}
	file.Stmts = slices.DeleteFunc(file.Stmts, isUnreached)
	for block := range all[*syntax.Block](file) {
		block.Stmts = slices.DeleteFunc(block.Stmts, isUnreached)
	}
}

// renameFunctions passes over those that are named in text. So a step that
// fails is still reported under a name that means something.
func renameFunctions(file *syntax.File) {
	reached := reach(file)
	var uses []*syntax.Lit
	for _, f := range reached.functions {
		if !reached.namedInText[f] {
			uses = append(append(uses, f.Name), reached.commands[f.Name.Value]...)
		}
	}
	shorten(uses, names.Upper, func(name string) bool { return reached.commands[name] != nil })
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
