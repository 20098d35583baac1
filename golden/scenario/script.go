package scenario

import (
	"testing"

	"datum/golden/disk"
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
	disk.Write(t, dir, beside)
	disk.Write(t, dir, map[string]string{"manifest.yaml": manifest})
	return testhost.CompilePath(t, dir)
}

// WithEitherScript is WithScript, for the first-boot script too.
func WithEitherScript(t *testing.T, manifest string, test func(t *testing.T, h *testhost.Host, script testhost.Script)) {
	testhost.EachForm(t, func(t *testing.T, form testhost.Form) {
		t.Parallel()
		script := form(testhost.Compile(t, manifest), t)
		testhost.Matrix(t, func(t *testing.T, h *testhost.Host) { test(t, h, script) })
	})
}
