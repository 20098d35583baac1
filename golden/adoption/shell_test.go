package adoption

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"datum/golden/check"
	"datum/golden/testhost"
)

const checkout = "../.."

// try runs shell text in a folder, with datum in PATH and none of the user's git settings.
func try(t *testing.T, dir, text string) testhost.Result {
	t.Helper()
	var stdout, stderr strings.Builder
	shell := exec.CommandContext(t.Context(), "sh", "-euc", text)
	shell.Dir, shell.Stdout, shell.Stderr = dir, &stdout, &stderr
	// MAKEFLAGS would hand the variables of "make test" down to the make under test.
	shell.Env = append(shell.Environ(), "PATH="+filepath.Dir(testhost.Datum(t))+":"+os.Getenv("PATH"),
		"MAKEFLAGS=", "MAKELEVEL=", "GIT_CONFIG_GLOBAL=/dev/null", "GIT_CONFIG_NOSYSTEM=1")
	if err := shell.Run(); shell.ProcessState == nil {
		t.Fatal(err)
	}
	return testhost.Result{Stdout: stdout.String(), Stderr: stderr.String(), Exit: shell.ProcessState.ExitCode()}
}

// sh is try for text that has to succeed. It returns the output without its last line break.
func sh(t *testing.T, dir, text string) string {
	t.Helper()
	result := try(t, dir, text)
	if result.Exit != 0 {
		t.Fatalf("%s\n%v", text, result)
	}
	return strings.TrimSuffix(result.Stdout, "\n")
}

// commit makes the folder a repository if it is none, and commits all that it holds.
func commit(t *testing.T, dir string) {
	t.Helper()
	testhost.NeedLocally(t, "git")
	sh(t, dir, "git init -q; git add -A; git -c user.name=test -c user.email=test@example.com commit -q --allow-empty -m change")
}

func equal(t check.T, what, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("%s:\n got %q\nwant %q", what, got, want)
	}
}
