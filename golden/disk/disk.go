// Package disk reads and writes files on the machine that runs the tests, such
// as manifests in a temporary folder. Any error stops the test.
package disk

import (
	"os"
	"path/filepath"
	"strings"

	"datum/golden/check"
	"datum/golden/testhost"
)

// Read returns the content of the file whose path has these parts.
func Read(t testhost.TB, path ...string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(path...))
	check.NoError(t, err)
	return string(content)
}

// Write puts files, given by name, in a folder, and makes missing parents.
func Write(t testhost.TB, dir string, files map[string]string) {
	t.Helper()
	for name, content := range files {
		file := filepath.Join(dir, name)
		check.NoError(t, os.MkdirAll(filepath.Dir(file), 0o755))
		check.NoError(t, os.WriteFile(file, []byte(content), 0o644))
	}
}

// Replace changes the first place where a file holds old. There has to be one.
func Replace(t testhost.TB, dir, name, old, replacement string) {
	t.Helper()
	text := Read(t, dir, name)
	if !strings.Contains(text, old) {
		t.Fatalf("%s does not hold %q", name, old)
	}
	Write(t, dir, map[string]string{name: strings.Replace(text, old, replacement, 1)})
}
