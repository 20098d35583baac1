package scenario

import (
	"maps"
	"os"
	"path/filepath"
	"testing"

	"datum/golden/testhost"
)

// WithScript runs a test of one manifest's script on every platform, for what
// does not fit a Case.
func WithScript(t *testing.T, manifest string, test func(t *testing.T, h *testhost.Host, script testhost.Script)) {
	t.Parallel()
	script := testhost.Compile(t, manifest)
	testhost.Matrix(t, func(t *testing.T, h *testhost.Host) { test(t, h, script) })
}

// Compile gives the script of a manifest that has other files, by name, in its folder.
func Compile(t *testing.T, manifest string, beside map[string]string) testhost.Script {
	t.Helper()
	if len(beside) == 0 {
		return testhost.Compile(t, manifest)
	}
	dir := t.TempDir()
	files := maps.Clone(beside)
	files["manifest.yaml"] = manifest
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return testhost.CompilePath(t, dir)
}
