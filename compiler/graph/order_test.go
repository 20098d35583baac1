package graph_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"datum/compiler"
	"datum/compiler/load"
)

func TestStepsOfOneTypeStayTogether(t *testing.T) {
	var manifest strings.Builder
	for i := range 5 {
		fmt.Fprintf(&manifest, `---
{datum: v1alpha1, type: User, name: u%d, desired: {state: present, authorizedKeys: []}}
---
{datum: v1alpha1, type: Directory, name: u%[1]d, desired: {path: /home/u%[1]d, reclaim: ["*.conf"]}}
---
{datum: v1alpha1, type: File, name: u%[1]d, desired: {path: /home/u%[1]d/main.conf}}
`, i)
	}
	files := load.Files{FS: fstest.MapFS{"site/m.yaml": {Data: []byte(manifest.String())}}, WorkDir: "site"}
	var types []string
	for _, step := range compiler.Manifest(compiler.Assemble(load.Options{Files: files, Paths: []string{"."}}).Hosts[0]).Steps {
		types = append(types, step.Type)
	}
	if got, want := slices.Compact(types), []string{"User", "Directory", "AuthorizedKeys", "File", "Reclaim"}; !slices.Equal(got, want) {
		t.Errorf("the types run as %v, want %v", got, want)
	}
}
