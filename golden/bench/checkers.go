package main

import (
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
)

// The mistakes that are planted: one each for the schema, a built-in rule and
// the user's rule. They fit the service account, as YAML and as rendered JSON.
var (
	againstSchema   = mistake{"/usr/sbin/nologin", "nologin", "shell"}
	againstBuiltIn  = mistake{serviceUID, "0", "second root"}
	againstUserRule = mistake{"/usr/sbin/nologin", "/bin/csh", "not an approved shell"}
)

func input(s *scope, name string) string {
	text, err := inputFiles.ReadFile("inputs/" + name)
	s.must(err)
	return string(text)
}

// userPolicy is a policy folder as an organisation might write it.
func userPolicy(s *scope) tree { return tree{"policy/site.rego": input(s, "site.rego")} }

// conftestRules are Datum's own rules, unchanged, with the user's and an entry
// point that runs them. They are in the folder "rules".
func conftestRules(s *scope, entryPoint string) tree {
	rules := ownSources(s, "policies/rules/*.rego", "rules")
	maps.DeleteFunc(rules, func(name, _ string) bool { return strings.HasSuffix(name, "_test.rego") })
	rules["rules/site.rego"], rules["rules/main.rego"] = input(s, "site.rego"), input(s, entryPoint)
	return rules
}

// cueSchemas are Datum's own, unchanged, with an entry point, in the folder "schema".
func cueSchemas(s *scope) tree {
	schemas := ownSources(s, "schema/*.cue", "schema")
	schemas["schema/main.cue"] = input(s, "documents.cue")
	return schemas
}

// ownSources reads files of this checkout, so that the peers' rules cannot fall behind.
func ownSources(s *scope, glob, into string) tree {
	module, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}").Output()
	s.must(err)
	names, err := filepath.Glob(filepath.Join(strings.TrimSpace(string(module)), glob))
	s.must(err)
	sources := tree{}
	for _, name := range names {
		text, err := os.ReadFile(name)
		s.must(err)
		sources[path.Join(into, filepath.Base(name))] = string(text)
	}
	return sources
}
