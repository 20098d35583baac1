package golden

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"datum/golden/check"
	"datum/golden/declare"
	"datum/golden/testhost"
)

const mebibyte = 1 << 20

// validateInAGibibyte runs where Linux refuses the process any more memory.
func validateInAGibibyte(t *testing.T, files map[string]string) (output string, status int) {
	dir := t.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	validate := exec.Command("sh", "-c", `ulimit -d 1048576 && exec "$0" validate "$1"`, testhost.Datum(t), dir)
	printed, _ := validate.CombinedOutput()
	return fmt.Sprintf("%.2000s", printed), validate.ProcessState.ExitCode()
}

// aliasChain has forty anchors, each a list of some aliases of the one before.
func aliasChain(width int) string {
	chain := "a0: &a0 [x]\n"
	for i := range 40 {
		chain = fmt.Sprintf("%sa%d: &a%[2]d [%s]\n", chain, i+1, strings.Repeat(fmt.Sprintf("*a%d, ", i), width))
	}
	return chain
}

func denseJSON(size int) string { return "[" + strings.Repeat("1,", size/2-2) + "1]" }

func TestLimitsAreRefusedByNameWithinAGibibyte(t *testing.T) {
	const start = "datum: v1alpha1\nlabels:\n "
	for _, c := range []struct{ name, manifest, content, want string }{
		{"a large manifest", strings.Repeat("#", 64*mebibyte+1), "", "larger than 64 MiB"},
		{"large content", declare.File("/a", "source: content"), strings.Repeat("x", 16*mebibyte+1), "larger than 16 MiB"},
		{"brackets", start + strings.Repeat("[", 63*mebibyte), "", "more than 32 levels"},
		{"dashes", start + strings.Repeat("- ", 31*mebibyte), "", "more than 32 levels"},
		{"deep aliases", aliasChain(1), "", "more than 32 levels"},
		{"many aliases", aliasChain(9), "", "a million nodes"},
		{"aliases of long text", start + "a: &a " + strings.Repeat("x", mebibyte) + "\n b: [" + strings.Repeat("*a, ", 65) + "]", "", "64 MiB of text"},
		{"an alias of itself", "datum: &self [*self]", "", "inside its own anchor"},
		{"another tool's dump", denseJSON(64 * mebibyte), "", "not a manifest"},
	} {
		t.Run(c.name, func(t *testing.T) {
			output, status := validateInAGibibyte(t, map[string]string{"m.yaml": c.manifest, "content": c.content})
			if check.Contains(t, output, c.want); status != 1 {
				t.Errorf("exit status %d, want 1", status)
			}
		})
	}
}

func TestTheLargestContentIsNotParsedAsAManifest(t *testing.T) {
	files := map[string]string{"m.yaml": declare.File("/a", "source: dump.json"), "dump.json": denseJSON(16 * mebibyte)}
	if output, status := validateInAGibibyte(t, files); status != 0 {
		t.Errorf("exit status %d:\n%s", status, output)
	}
}
