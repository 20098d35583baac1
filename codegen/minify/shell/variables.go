package shell

import (
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"datum/codegen/minify/names"
)

var (
	// Names in capitals mean something to the shell or to other programs.
	privateName = regexp.MustCompile(`^[a-z][a-z0-9_]*$`)
	anyName     = regexp.MustCompile(`\w+`)
)

// variables is where some code names variables.
type variables struct {
	set, used []*syntax.Lit
	public    []string // exported, or named in code that is only text here
}

func variableNames(root syntax.Node) *variables {
	v := &variables{}
	for node := range syntax.Preorder(root) {
		switch node := node.(type) {
		case *syntax.CallExpr:
			v.addCall(node)
		case *syntax.WordIter:
			v.set = append(v.set, node.Name)
		case *syntax.ParamExp:
			v.used = append(v.used, node.Param)
		case *syntax.ArithmExp:
			v.addOperands(node.X)
		case *syntax.BinaryArithm:
			v.addOperands(node.X, node.Y)
		case *syntax.UnaryArithm:
			v.addOperands(node.X)
		case *syntax.ParenArithm:
			v.addOperands(node.X)
		}
	}
	return v
}

func (v *variables) addOperands(operands ...syntax.ArithmExpr) {
	for _, operand := range operands {
		if word, isWord := operand.(*syntax.Word); isWord && word.Lit() != "" {
			v.used = append(v.used, word.Parts[0].(*syntax.Lit))
		}
	}
}

func (v *variables) addCall(call *syntax.CallExpr) {
	for _, assign := range call.Assigns {
		v.set = append(v.set, assign.Name)
		if len(call.Args) > 0 {
			v.public = append(v.public, assign.Name.Value)
		}
	}
	switch commandName(call) {
	case "read", "unset":
		for _, word := range call.Args[1:] {
			if word.Lit() != "" && !strings.HasPrefix(word.Lit(), "-") {
				v.set = append(v.set, word.Parts[0].(*syntax.Lit))
			}
		}
	case "export", "getopts", "local", "readonly", "trap":
		for text := range all[*syntax.Lit](call) {
			v.public = append(v.public, anyName.FindAllString(text.Value, -1)...)
		}
		for text := range all[*syntax.SglQuoted](call) {
			v.public = append(v.public, anyName.FindAllString(text.Value, -1)...)
		}
	}
}

// renameVariables passes over those that the script never sets, which come from its environment.
func renameVariables(file *syntax.File) {
	v := variableNames(file)
	isOwn := map[string]bool{}
	for _, name := range v.set {
		isOwn[name.Value] = privateName.MatchString(name.Value) && !slices.Contains(v.public, name.Value)
	}
	var uses []*syntax.Lit
	taken := v.public
	for _, name := range slices.Concat(v.set, v.used) {
		if isOwn[name.Value] {
			uses = append(uses, name)
		} else {
			taken = append(taken, name.Value)
		}
	}
	shorten(uses, names.Lower, func(name string) bool { return slices.Contains(taken, name) })
}
