package policies

import (
	"testing"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/tester"
)

func TestBuiltInRules(t *testing.T) {
	results, err := tester.Run(t.Context(), "rules")
	if err != nil {
		t.Fatal(err)
	}
	tested := map[string]bool{}
	for _, result := range results {
		tested[result.Location.File] = true
		if !result.Pass() {
			t.Errorf("%s: %s", result.Location, result)
		}
	}
	rules := builtInModules(ast.ParserOptions{})
	if len(tested) != len(rules) {
		t.Errorf("%d rules, but %d files of tests", len(rules), len(tested))
	}
}
