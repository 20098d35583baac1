package adoption

import (
	"strings"
	"testing"

	"datum/golden/check"
	"datum/golden/testhost"
)

// afterTab types each line into an interactive bash, in which datum then only
// prints its arguments. It returns what the tabs made of the lines.
func afterTab(t *testing.T, dir, setUp string, lines ...string) string {
	t.Helper()
	testhost.NeedLocally(t, "bash")
	const echoing = `datum() { if [ $# = 0 ]; then command datum; else echo "$*"; fi; }`
	return sh(t, dir, "HISTFILE= INPUTRC=/dev/null TERM=dumb bash --norc -i <<'END'\n"+setUp+"\n"+echoing+"\n"+strings.Join(lines, "\n")+"\nEND")
}

func TestBashCompletes(t *testing.T) {
	t.Parallel()
	dir := starterFleet(t)
	for typed, want := range map[string]string{
		"vali\t":                     "validate",
		"policy te\t":                "policy test",
		"compile --ser\t":            "compile --serial",
		"validate --format sa\t":     "validate --format sarif",
		"validate --format=ju\t":     "validate --format=junit",
		"completion z\t":             "completion zsh",
		"validate fle\t":             "validate fleet.yaml",
		"validate --policy pol\t":    "validate --policy policy/",
		"validate ääää --str\t":      "validate ääää --strict",
		"vali base\x01\x1bf\x1bf\t ": "validate base",
	} {
		equal(t, typed, afterTab(t, dir, `eval "$(datum completion bash)"`, "datum "+typed), want)
	}
}

// A gate must not pass because it was started from some other command's completion.
func TestAnInheritedCompletionRequestDoesNotReplaceACommand(t *testing.T) {
	t.Parallel()
	check.Exit(t, try(t, t.TempDir(), "COMP_LINE='make ' datum validate missing.yaml"), 1)
}

func TestCompletionNamesTheShellsItKnows(t *testing.T) {
	t.Parallel()
	result := try(t, ".", "datum completion csh")
	check.Exit(t, result, check.ExitUsage)
	check.Contains(t, result.Stderr, "bash", "zsh", "fish")
}
