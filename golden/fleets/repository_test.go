package fleets

import (
	"os"
	"path/filepath"
	"strings"

	"datum/golden/testhost"
)

const example = "../../docs/examples/fleet"

// repository is a folder of documents that a test may change.
type repository struct {
	t    testhost.TB
	root string
}

func newRepository(t testhost.TB) repository {
	root, err := os.MkdirTemp("", "datum-fleet-")
	r := repository{t, root}
	r.must(err)
	t.Cleanup(func() { r.must(os.RemoveAll(root)) })
	return r
}

func copyOfExample(t testhost.TB) repository {
	r := newRepository(t)
	r.must(os.CopyFS(r.root, os.DirFS(example)))
	return r
}

func (r repository) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatalf("%v", err)
	}
}

func (r repository) read(name string) string {
	text, err := os.ReadFile(filepath.Join(r.root, name))
	r.must(err)
	return string(text)
}

func (r repository) write(name, text string) {
	file := filepath.Join(r.root, name)
	r.must(os.MkdirAll(filepath.Dir(file), 0o755))
	r.must(os.WriteFile(file, []byte(text), 0o644))
}

func (r repository) replace(name, old, replacement string) {
	r.t.Helper()
	text := r.read(name)
	if !strings.Contains(text, old) {
		r.t.Fatalf("%s does not hold %q", name, old)
	}
	r.write(name, strings.Replace(text, old, replacement, 1))
}

func (r repository) script(host string, args ...string) testhost.Script {
	r.t.Helper()
	return testhost.CompilePath(r.t, r.root, append([]string{"--host", host}, args...)...)
}
