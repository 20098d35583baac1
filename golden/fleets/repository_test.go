package fleets

import (
	"os"

	"datum/golden/check"
	"datum/golden/disk"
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
	check.NoError(t, err)
	t.Cleanup(func() { check.NoError(t, os.RemoveAll(root)) })
	return repository{t, root}
}

func copyOfExample(t testhost.TB) repository {
	r := newRepository(t)
	check.NoError(t, os.CopyFS(r.root, os.DirFS(example)))
	return r
}

func (r repository) read(name string) string {
	r.t.Helper()
	return disk.Read(r.t, r.root, name)
}

func (r repository) write(name, text string) {
	r.t.Helper()
	disk.Write(r.t, r.root, map[string]string{name: text})
}

func (r repository) replace(name, old, replacement string) {
	r.t.Helper()
	disk.Replace(r.t, r.root, name, old, replacement)
}

func (r repository) script(host string, args ...string) testhost.Script {
	r.t.Helper()
	return testhost.CompilePath(r.t, r.root, append([]string{"--host", host}, args...)...)
}
