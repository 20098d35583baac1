package manual

import (
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"datum/golden/testhost"
)

// datum runs the command in an empty folder. It has to succeed.
func datum(t *testing.T, stdin string, args ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), testhost.Datum(t), args...)
	command.Dir, command.Stdin = t.TempDir(), strings.NewReader(stdin)
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("datum %s: %v\n%s", strings.Join(args, " "), err, output)
	}
	return string(output)
}

func TestTheFieldReferenceIsCurrent(t *testing.T) {
	const name = "docs/reference.md"
	generated := datum(t, "", "schema", "--format", "markdown")
	if *update {
		writeFile(t, name, generated)
	}
	if diff := cmp.Diff(readFile(t, name), generated); diff != "" {
		t.Errorf("%s is stale; run \"make golden\" (-page +generated):\n%s", name, diff)
	}
}

// A command in a sentence has placeholders, so it can only be parsed. With
// --help, an unknown command or flag is still an error.
func TestCommandsInSentencesExist(t *testing.T) {
	eachPage(t, func(t *testing.T, p page) {
		for _, span := range p.spans {
			if words := strings.Fields(span); len(words) > 1 && words[0] == "datum" {
				end := slices.IndexFunc(append(words, "|"), func(word string) bool { return word == "|" || word == ">" })
				datum(t, "", append(words[1:end], "--help")...)
			}
		}
	})
}

var (
	listedCommand = regexp.MustCompile(`(?m)^  ([a-z][a-z-]*(?: [a-z]+)?)  +[A-Z]`)
	listedFlag    = regexp.MustCompile(`(?m)^  (?:(-\w), |    )(--[a-z0-9-]+)`)
)

// A flag must be in its command's row, unless the page gives it a row of its own.
func TestTheCommandPageHasEveryCommandAndFlag(t *testing.T) {
	source := readFile(t, "docs/commands.md")
	row := func(start string) string {
		return regexp.MustCompile("(?m)^\\| `" + start + "[ `].*$").FindString(source)
	}
	commands := listedCommand.FindAllStringSubmatch(datum(t, "", "--help"), -1)
	if len(commands) == 0 {
		t.Fatal("the help lists no command")
	}
	for _, command := range commands {
		name := command[1]
		if row(name) == "" {
			t.Errorf("docs/commands.md has no row for %s", name)
		}
		for _, flag := range listedFlag.FindAllStringSubmatch(datum(t, "", append(strings.Fields(name), "--help")...), -1) {
			short, long := flag[1], flag[2]
			if !strings.Contains(row(name), long) && row(long) == "" && (short == "" || !strings.Contains(row(name), short+" ")) {
				t.Errorf("docs/commands.md lacks %s %s", name, long)
			}
		}
	}
}

func TestTheScriptPageHasTheScriptsUsage(t *testing.T) {
	script := testhost.CompilePath(t, root+"/docs/examples/deploy")
	usage := regexp.MustCompile(`\[apply\|.*\]`).FindString(string(script))
	if usage == "" || !strings.Contains(readFile(t, "docs/script.md"), "\nsh SCRIPT "+usage+"\n") {
		t.Errorf("docs/script.md lacks the usage %q", usage)
	}
}
