package fleets

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"datum/golden/check"
	"datum/golden/testhost"
)

func init() { check.RepeatableProperties(30) }

// exampleWithPeers adds layers of equal precedence, where order could leak in.
func exampleWithPeers(t testhost.TB) repository {
	fleet := copyOfExample(t)
	for name, group := range map[string]string{"audit": "data", "backup": "web"} {
		fleet.write(name+"/layer.yaml", fmt.Sprintf(`{datum: v1alpha1, type: Layer, name: %[1]s, precedence: 20}
---
{datum: v1alpha1, type: User, name: dave, requires: ["Group[%[2]s]"], labels: {%[1]s: x}, desired: {memberOf: {%[2]s: true},
  authorizedKeys: {%[1]s: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAICDVNX//ddtg+5phJz6djrwuaGwOOdPsHa9uXildY7mk %[1]s}}}
`, name, group))
	}
	return fleet
}

// scripts returns what --all writes, by file name. Each header has the digest.
func (r repository) scripts() map[string]string {
	out, scripts := newRepository(r.t), map[string]string{}
	testhost.CompilePath(r.t, r.root, "--all", "-o", out.root)
	entries, err := os.ReadDir(out.root)
	check.NoError(r.t, err)
	for _, entry := range entries {
		scripts[entry.Name()] = out.read(entry.Name())
	}
	return scripts
}

// documentsByFolder relies on each folder being one layer's, or none's.
func (r repository) documentsByFolder() map[string][]string {
	documents := map[string][]string{}
	check.NoError(r.t, fs.WalkDir(os.DirFS(r.root), ".", func(name string, _ fs.DirEntry, err error) error {
		if path.Ext(name) == ".yaml" && !strings.HasPrefix(name, "policy/") {
			documents[path.Dir(name)] = append(documents[path.Dir(name)], strings.Split(r.read(name), "---\n")...)
		}
		return err
	}))
	return documents
}

// rearranged deals each folder's documents into other files, in a folder of another name.
func rearranged(t *rapid.T, original repository) repository {
	fleet, files, documents := newRepository(t), map[string]string{}, original.documentsByFolder()
	for i, folder := range rapid.Permutation(slices.Sorted(maps.Keys(documents))).Draw(t, "folders") {
		renamed := fmt.Sprintf("%02d", i)
		if folder == "." {
			renamed = "."
		}
		for _, document := range rapid.Permutation(documents[folder]).Draw(t, "documents") {
			name := rapid.StringMatching(`(sub/|sub/deep/)?[a-cZ]\.ya?ml`).Draw(t, "file")
			if strings.Contains(document, "type: Layer") || strings.Contains(document, "type: Fleet") {
				name = path.Base(name)
			}
			files[filepath.Join(renamed, name)] += "---\n" + document
		}
		if folder == "base" {
			files[filepath.Join(renamed, "motd.tmpl")] = original.read("base/motd.tmpl")
		}
	}
	for name, text := range files {
		fleet.write(name, text)
	}
	return fleet
}

func TestPropertyLayoutChangesNoScript(t *testing.T) {
	t.Parallel()
	original := exampleWithPeers(t)
	want := original.scripts()
	check.Contains(t, want["web-1.sh"], "manifest:  sha256:")
	rapid.Check(t, func(t *rapid.T) {
		if diff := cmp.Diff(want, rearranged(t, original).scripts()); diff != "" {
			t.Fatalf("the scripts differ (-original +rearranged):\n%s", diff)
		}
	})
}

func TestDigestFollowsContentAlone(t *testing.T) {
	t.Parallel()
	fleet := exampleWithPeers(t)
	digest := func(args ...string) string {
		_, rest, _ := strings.Cut(string(fleet.script("web-1", args...)), "sha256:")
		return rest[:64]
	}
	before := digest()
	fleet.write("base/greeting.txt", fleet.read("base/motd.tmpl"))
	fleet.replace("base/motd.yaml", "motd.tmpl", "greeting.txt")
	fleet.replace("audit/layer.yaml", "name: audit", "name: zz-last")
	if digest("--serial", "3") != before {
		t.Error("a serial, or the name of a template or a layer, changes the digest")
	}
	fleet.replace("base/greeting.txt", "managed", "run")
	if digest() == before {
		t.Error("a template's content does not change the digest")
	}
}
