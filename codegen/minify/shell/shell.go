// Package shell makes a POSIX shell script small: it drops what cannot run,
// shortens names, and writes what is left with the least punctuation.
package shell

import (
	"fmt"
	"iter"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Minify returns a small script that does what the source does. Fixed has the
// variables whose value is known, except within the functions that set them.
func Minify(source string, fixed map[string]string) (string, error) {
	file, err := syntax.NewParser(syntax.Variant(syntax.LangPOSIX)).Parse(strings.NewReader(source), "script")
	if err != nil {
		return "", err
	}
	for call := range all[*syntax.CallExpr](file) {
		// These could use any name, in a way that cannot be seen here.
		if name := commandName(call); name == "eval" || name == "." || name == "alias" {
			return "", fmt.Errorf("%s: cannot minify a script that uses %q", call.Pos(), name)
		}
	}
	fold(file, fixed)
	dropUnreached(file)
	inline(file)
	dropUnreached(file)
	renameFunctions(file)
	renameVariables(file)
	return format(file)
}

// all yields the nodes of one type, parents first.
func all[T syntax.Node](root syntax.Node) iter.Seq[T] {
	return func(yield func(T) bool) {
		for node := range syntax.Preorder(root) {
			if wanted, ok := node.(T); ok && !yield(wanted) {
				return
			}
		}
	}
}

// commandName is empty unless the name is spelt out.
func commandName(call *syntax.CallExpr) string {
	if len(call.Args) == 0 {
		return ""
	}
	return call.Args[0].Lit()
}
