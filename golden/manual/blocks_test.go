package manual

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// elsewhere lists the tests that read a page themselves, and the blocks that each runs.
var elsewhere = []struct {
	page, file, test string
	languages        []string
}{
	{"air-gapped", "delivery/airgap_test.go", "TestAirGappedGuide", []string{"sh"}},
	{"cloud-init", "delivery/boot_test.go", "TestCloudInitGuide", []string{"sh", "yaml"}},
	{"architecture", "accounts/commands_test.go", "TestTheArchitecturePageShowsARealRound", []string{"text"}},
	{"script", "manual/commands_test.go", "TestTheScriptPageHasTheScriptsUsage", []string{"text"}},
}

func isCoveredElsewhere(p page, b block) bool {
	for _, entry := range elsewhere {
		if entry.page == p.stem() && slices.Contains(entry.languages, b.language) && len(b.options) == 0 {
			return true
		}
	}
	return false
}

func TestWhatIsCoveredElsewhereStillIs(t *testing.T) {
	for _, entry := range elsewhere {
		_, body, _ := strings.Cut(readFile(t, "golden/"+entry.file), "func "+entry.test+"(")
		if body, _, _ = strings.Cut(body, "\n}\n"); !strings.Contains(body, entry.page+".md") {
			t.Errorf("%s has no %s that reads %s.md", entry.file, entry.test, entry.page)
		}
	}
}

func (b block) isFile() bool { return b.options["file"]+b.options["append"] != "" }

func (b block) isMake() bool {
	return b.language == "sh" && strings.HasPrefix(b.text, "make ")
}

func (b block) needsHost() bool {
	return b.isFile() || b.language == "console" || b.language == "sh" && !b.isMake()
}

func TestBlocksThatNeedNoHost(t *testing.T) {
	eachPage(t, func(t *testing.T, p page) {
		for _, b := range p.blocks {
			switch {
			case isCoveredElsewhere(p, b), b.needsHost():
			case b.language == "yaml":
				datum(t, b.text, "validate", "--strict", "-")
			case b.language == "hcl": // It needs a cloud, and its page says that it was not run.
			case b.isMake():
				checkTargets(t, b)
			default:
				t.Errorf("%s:%d: nothing runs this block; see golden/manual/doc.go", p.name, b.line)
			}
		}
	})
}

// checkTargets is a dry run: these lines install Datum, or start these very tests.
func checkTargets(t *testing.T, b block) {
	t.Helper()
	for line := range strings.Lines(b.text) {
		arguments, isMake := strings.CutPrefix(line, "make ")
		if !isMake {
			t.Fatalf("a block of make commands also has %q", line)
		}
		command := exec.CommandContext(t.Context(), "sh", "-c", "make --dry-run "+arguments)
		command.Dir = root
		if output, err := command.CombinedOutput(); err != nil {
			t.Errorf("%s%v\n%s", line, err, output)
		}
	}
}
