package policies

import (
	"testing"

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
	rules := map[string]bool{}
	for _, rule := range BuiltIn().entries {
		rules[rule.id] = true
	}
	if len(tested) != len(rules) {
		t.Errorf("%d rules, but %d files of tests", len(rules), len(tested))
	}
}
