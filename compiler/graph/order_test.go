package graph_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"datum/compiler"
	"datum/compiler/graph"
	"datum/compiler/load"
	"datum/schema"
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
	var types []string
	for _, step := range compiler.Manifest(assemble(manifest.String()).Hosts[0]).Steps {
		types = append(types, step.Type)
	}
	if got, want := slices.Compact(types), []string{"User", "Directory", "AuthorizedKeys", "File", "Reclaim"}; !slices.Equal(got, want) {
		t.Errorf("the types run as %v, want %v", got, want)
	}
}

// Each host differs from the first in one thing, which may or may not bear on order.
func TestHostsShareAnOrderingOnlyIfItIsTheSame(t *testing.T) {
	const documents = `{datum: v1alpha1, type: Fleet, name: f}
---
{datum: v1alpha1, type: Layer, name: l}
---
{datum: v1alpha1, type: Directory, name: d, desired: {path: /srv/d, owner: "{{ labels.owner }}"}}
---
{datum: v1alpha1, type: File, name: f, desired: {path: "{{ labels.file }}", content: "{{ host }}"}}
---
{datum: v1alpha1, type: User, name: u, desired: {state: "{{ labels.state }}", comment: "{{ host }}", authorizedKeys: [], authorizedKeysFile: "{{ labels.keys }}"}}
`
	const usual = "owner: u, file: /srv/d/f, state: present, keys: /keys"
	var hosts strings.Builder
	for i, change := range [][]string{{}, {}, {"owner: u", "owner: root"}, {"/srv/d/f", "/srv/d"}, {"present", "absent"}, {"/keys", "/srv/d/keys"}} {
		fmt.Fprintf(&hosts, "---\n{datum: v1alpha1, type: Host, name: h%d, labels: {%s}}\n", i, strings.NewReplacer(change...).Replace(usual))
	}
	result := assemble(documents + hosts.String())
	if len(result.Findings) > 0 {
		t.Fatal(result.Findings)
	}
	for _, host := range result.Hosts {
		var resources []*schema.Resource
		for _, resource := range host.Resources {
			resources = append(resources, resource.Resource)
		}
		alone, wantFindings := graph.New(resources)
		steps, findings := graph.Order(resources)
		isSame := func(a, b schema.Step) bool { return a.Resource == b.Resource && slices.Equal(a.Needs, b.Needs) }
		if !slices.EqualFunc(steps, alone.Steps(), isSame) || !reflect.DeepEqual(findings, wantFindings) {
			t.Errorf("%s got another host's steps or findings: %v, %v", host.Name, steps, findings)
		}
	}
}

func assemble(manifest string) *compiler.Result {
	files := load.Files{FS: fstest.MapFS{"site/m.yaml": {Data: []byte(manifest)}}, WorkDir: "site"}
	return compiler.Assemble(load.Options{Files: files, Paths: []string{"."}})
}
