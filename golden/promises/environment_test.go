package promises

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"datum/golden/check"
	"datum/golden/testhost"
)

var everyShell = []testhost.Platform{
	{System: testhost.Trixie, Shell: testhost.Dash},
	{System: testhost.Trixie, Shell: testhost.Bash},
	{System: testhost.Trixie, Shell: testhost.Ash},
}

// start is a way to start a script that arrives on standard input. In
// shell, "$@" is sh with the variables of env.
type start struct {
	name, shell string
	env         []string
}

// No function can have these names in a POSIX shell. The script trusts the last.
var reservedNames = strings.Fields(`break case continue do done elif else esac eval exec exit export fi for function if in
	readonly return select set shift source then time times trap unset until while compgen`)

func hostileStarts(script testhost.Script) []start {
	names := regexp.MustCompile(`\b[a-z_][a-z0-9_]*\b`).FindAllString(string(script), -1)
	slices.Sort(names)
	var variables, ones, functions []string
	for _, name := range slices.Compact(names) {
		variables = append(variables, name+"=x[$(touch "+pwned+")] /")
		ones = append(ones, name+"=1")
		if !slices.Contains(reservedNames, name) {
			functions = append(functions, "BASH_FUNC_"+name+"%%=() { : >"+pwned+"; }")
		}
	}
	const piped = `exec "$@" -s`
	return []start{
		{"its own names hold code", piped, variables},
		{"its own names hold 1", piped, ones},
		{"its own names are functions", piped, functions},
		{"options", piped + " -aeCfu", []string{"SHELLOPTS=allexport:errexit:noclobber:noglob:nounset:pipefail", "BASHOPTS=failglob:nocasematch"}},
		{"settings", "umask 777; cd /proc; " + piped, []string{
			"PATH=.", "IFS=a/1", "LC_ALL=C.UTF-8", "TZ=EAST-14", "CDPATH=/usr", "GLOBIGNORE=*", "POSIXLY_CORRECT=1",
			"QUOTING_STYLE=c", "BLOCK_SIZE=1M", "TMPDIR=/nosuch", "VERSION_CONTROL=numbered", "PWD=/etc", "OLDPWD=/etc",
		}},
		{"closed streams", `cat >/run/script; exec "$@" /run/script <&- >&- 2>&-`, nil},
		{"full streams", piped + " >/dev/full 2>&1", nil},
	}
}

func TestOutputToAClosedPipeDoesNotStopTheRun(t *testing.T) {
	t.Parallel()
	accountsAndFiles.on(everyShell...).eachWithEitherScript(t, func(t *testing.T, s *subject) {
		// The second descriptor keeps the opening from blocking, and then nobody reads.
		s.Sh("mkfifo /run/pipe; exec 4<>/run/pipe >/run/pipe 2>&1 4<&-; " + strings.Join(s.ScriptCommand(s.script).Args, " "))
		s.checkIs(t, s.new, "afterwards")
	})
}

func TestAScriptCutAnywhereChangesNothing(t *testing.T) {
	testhost.EachForm(t, func(t *testing.T, form testhost.Form) {
		cutAnywhere(t, strings.TrimSpace(string(form(testhost.Compile(t, everyType.manifest), t))))
	})
}

func cutAnywhere(t *testing.T, text string) {
	lines := strings.SplitAfter(text, "\n")
	var lineEnds, others []int
	for length := len(lines[0] + lines[1]); length < len(text); length++ {
		if text[length-1] == '\n' {
			lineEnds = append(lineEnds, length)
		} else if length%101 == 0 || length > len(text)-40 {
			others = append(others, length)
		}
	}
	lengths := slices.Concat(sample(lineEnds, 150), sample(others, 50))
	t.Logf("%d cuts", len(lengths))
	for _, p := range everyShell {
		t.Run(p.String(), func(t *testing.T) {
			t.Parallel()
			h := testhost.New(t, p)
			before := h.Snapshot()
			for _, length := range lengths {
				if result := h.Run(testhost.Command{Args: []string{"sh"}, Stdin: text[:length]}); result.Exit != check.ExitFailed {
					t.Errorf("cut after %q: %v", text[max(0, length-40):length], result)
				}
			}
			if changed := h.ChangedSince(before); len(changed) > 0 {
				t.Errorf("wrote %q", changed)
			}
		})
	}
}
