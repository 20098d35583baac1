package golden

import (
	"bytes"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"datum/golden/testhost"
)

var update = flag.Bool("update", false, "rewrite the golden files with what the command gives")

// eachCase runs a test in the folder of each case that holds a file. All hold ".".
func eachCase(t *testing.T, holding string, test func(t *testing.T, folder string)) {
	t.Helper()
	folders, err := filepath.Glob("testdata/cases/*")
	folders = slices.DeleteFunc(folders, func(folder string) bool {
		_, err := os.Stat(filepath.Join(folder, holding))
		return err != nil
	})
	if err != nil || len(folders) == 0 {
		t.Fatalf("no cases: %v", err)
	}
	for _, folder := range folders {
		t.Run(filepath.Base(folder), func(t *testing.T) {
			t.Parallel()
			test(t, folder)
		})
	}
}

func TestGoldenCases(t *testing.T) {
	eachCase(t, ".", func(t *testing.T, folder string) {
		t.Helper()
		var script, findings bytes.Buffer
		command := exec.CommandContext(t.Context(), testhost.Datum(t), "compile", "--serial=none")
		command.Dir, command.Stdout, command.Stderr = folder, &script, &findings
		if err := command.Run(); (err == nil) != (script.Len() > 0) {
			t.Errorf("exit status %v with a script of %d bytes", err, script.Len())
		}
		compareGolden(t, filepath.Join(folder, "want.txt"), withoutModules(t, script.String()))
		if script.Len() > 0 {
			compareGolden(t, filepath.Join(folder, "first-boot.sh"), anyRuntime(string(testhost.CompilePath(t, folder, "--first-boot"))))
		}
		compareGolden(t, filepath.Join(folder, "findings.txt"), findings.String())
	})
}

var (
	runtimeLine = regexp.MustCompile(`(?m)^(#   runtime: +sha256:)\w+`)
	moduleName  = regexp.MustCompile(`^# Module [\w-]+`)
)

const moduleRule = "\n# =============================================================================\n"

// anyRuntime keeps a golden file from changing with every edit to the runtime.
func anyRuntime(script string) string { return runtimeLine.ReplaceAllString(script, "${1}RUNTIME") }

// withoutModules leaves what is particular to the manifest. A module is taken out only if it is whole and unchanged.
func withoutModules(t *testing.T, script string) string {
	t.Helper()
	runtime, err := exec.CommandContext(t.Context(), testhost.Datum(t), "runtime").Output()
	if err != nil {
		t.Fatal(err)
	}
	for _, module := range strings.Split(string(runtime), moduleRule)[1:] {
		script = strings.Replace(script, moduleRule+module, moduleName.FindString(module)+"\n", 1)
	}
	return anyRuntime(script)
}

// compareGolden takes a missing file to stand for no output.
func compareGolden(t *testing.T, file, got string) {
	t.Helper()
	want, _ := os.ReadFile(file)
	diff := cmp.Diff(string(want), got)
	var err error
	switch {
	case diff == "":
	case !*update:
		t.Errorf("%s is stale; if the change is right, run \"make golden\" (-want +got):\n%s", file, diff)
	case got == "":
		err = os.Remove(file)
	default:
		err = os.WriteFile(file, []byte(got), 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestGoldenScriptsConverge(t *testing.T) {
	eachCase(t, "want.txt", func(t *testing.T, folder string) {
		t.Helper()
		script := testhost.CompilePath(t, folder)
		converge := func(t *testing.T, h *testhost.Host) {
			t.Helper()
			h.WriteSecret("hash", "$6$salt$0123456789abcdefghijklmnopqrstuvwxyz\n")
			if first := h.Script(script); first.Exit != 0 {
				t.Fatalf("first run: %s", first)
			}
			if plan := h.Script(script, "plan"); plan.Exit != 0 {
				t.Errorf("work is left after one run: %s", plan)
			}
		}
		if !strings.Contains(string(script), "'Service[") {
			testhost.Matrix(t, converge)
			return
		}
		testhost.EachMachine(t, func(t *testing.T, m *testhost.Machine) {
			t.Helper()
			m.Boot()
			converge(t, m.Host)
		})
	})
}
