package accounts

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"datum/golden/check"
	"datum/golden/declare"
	"datum/golden/disk"
	"datum/golden/scenario"
	"datum/golden/testhost"
)

// Typing the commands that plan shows must do what apply does.
func TestPlanShowsTheCommandsThatApplyRuns(t *testing.T) {
	manifest := declare.Group("ann") + declare.User("ann", "primaryGroup: ann", declare.Text("comment", `it's "$(id)" *`), "groups: []") +
		declare.User("deploy", "shell: /bin/bash", "passwordRef: new") + declare.AbsentGroup("ops")
	scenario.WithScript(t, manifest, func(t *testing.T, h *testhost.Host, script testhost.Script) {
		writeHashes(h)
		h.Sh("useradd deploy; groupadd ops")
		plan := check.Unchanging(t, h, h.ScriptCommand(script, "plan", "--commands")).Stdout
		check.Contains(t, plan, "\n    usermod --shell /bin/bash deploy\n", "/etc/datum/secrets/new")
		hashEnds.NotIn(t, "plan", plan)
		if plain := h.Script(script, "plan").Stdout; strings.Contains(plain, "usermod") {
			t.Errorf("without --commands:\n%s", plain)
		}
		check.Exit(t, h.Script(script, "--commands"), check.ExitUsage)

		var typed [][]string
		for line := range strings.Lines(plan) {
			if command, isCommand := strings.CutPrefix(line, "    "); isCommand && command[0] != '#' {
				typed = append(typed, strings.Split(strings.TrimSuffix(h.Sh(`printf '%s\n' `+command), "\n"), "\n"))
			}
		}
		calls := h.Spy(slices.DeleteFunc(slices.Clone(writingTools), func(tool string) bool { return tool == "chpasswd" })...)
		check.Converges(t, h, script)
		if diff := cmp.Diff(calls(), typed); diff != "" {
			t.Errorf("(-run +shown):\n%s", diff)
		}
	})
}

func TestTheArchitecturePageShowsARealRound(t *testing.T) {
	t.Parallel()
	script := testhost.Compile(t, declare.User("deploy", "shell: /bin/bash"))
	h := testhost.New(t, testhost.OneOfEachShell()[0])
	h.Sh("useradd --shell /bin/sh deploy")
	h.Wrap("awk", `"$real" "$@" | tee -a /run/journal`)
	check.Converges(t, h, script)
	shown := regexp.MustCompile(`(?m)^ *((?:resource '|step\||result\|).*)`).FindAllStringSubmatch(disk.Read(t, "../../docs/architecture.md"), -1)
	if len(shown) != 3 {
		t.Fatalf("the page shows %q", shown)
	}
	for _, line := range shown {
		check.Contains(t, string(script)+strings.ReplaceAll(h.ReadFile("/run/journal"), "\x1f", "|"), line[1]+"\n")
	}
}
