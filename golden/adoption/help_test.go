package adoption

import (
	"regexp"
	"strings"
	"testing"

	"datum/golden/check"
	"datum/golden/testhost"
)

// commands lists "datum" and every command that its help names, with their groups.
func commands(t *testing.T) map[string]bool {
	t.Helper()
	found := map[string]bool{"datum": true}
	_, list, _ := strings.Cut(sh(t, ".", "datum --help"), "\nCommands:\n")
	list, _, _ = strings.Cut(list, "\nRun ")
	for _, match := range regexp.MustCompile(`(?m)^  ([a-z-]+)( [a-z-]+)?  `).FindAllStringSubmatch(list, -1) {
		found["datum "+match[1]], found["datum "+match[1]+match[2]] = true, true
	}
	if !found["datum version"] || !found["datum policy test"] {
		t.Fatalf("cannot find the commands in:\n%s", list)
	}
	return found
}

func TestEveryHelpHasAnExampleThatWorks(t *testing.T) {
	t.Parallel()
	testhost.NeedLocally(t, "bash")
	for command := range commands(t) {
		t.Run(command, func(t *testing.T) {
			dir := starterFleet(t)
			commit(t, dir)
			_, example, _ := strings.Cut(sh(t, dir, command+" --help"), "\nExample:\n")
			check.Contains(t, example, command)
			sh(t, dir, "bash -eo pipefail <<'END'\n"+example+"\nEND")
		})
	}
}
