package manual

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"datum/golden/check"
	"datum/golden/testhost"
)

const workDir = "/root/work"

// step is one piece of a page's session.
type step struct {
	code, shown     string
	printed, status string
}

func TestSessions(t *testing.T) {
	eachPage(t, func(t *testing.T, p page) {
		blocks := slices.DeleteFunc(slices.Clone(p.blocks), func(b block) bool { return !b.needsHost() || isCoveredElsewhere(p, b) })
		if len(blocks) == 0 {
			return
		}
		steps := make([][]*step, len(blocks))
		for i, b := range blocks {
			steps[i] = stepsOf(t, b)
		}
		play(t, hostFor(t, blocks), slices.Concat(append([][]*step{preparation(t, p)}, steps...)...))

		// From the end, so that a rewrite moves no block that is still to come.
		source := p.source
		for i, b := range slices.Backward(blocks) {
			if b.language == "console" {
				source = source[:b.start] + judge(t, p, b, steps[i]) + source[b.end:]
			}
		}
		if *update && source != p.source {
			writeFile(t, p.name, source)
		}
	})
}

// strict is code that ends the session if any part of it fails.
func strict(code string) []*step { return []*step{{code: "set -e\n" + code + "\nset +e"}} }

func preparation(t *testing.T, p page) []*step {
	t.Helper()
	code, err := os.ReadFile("testdata/" + p.stem() + ".sh")
	if os.IsNotExist(err) {
		return nil
	}
	check.NoError(t, err)
	return strict(readFile(t, "golden/manual/testdata/common.sh") + string(code))
}

func stepsOf(t *testing.T, b block) (steps []*step) {
	t.Helper()
	if b.isFile() {
		name, redirect := cmp.Or(b.options["file"], b.options["append"]), ">"
		if b.options["append"] != "" {
			redirect = ">>"
		}
		return strict(fmt.Sprintf("cat %s%s <<'END-OF-BLOCK'\n%sEND-OF-BLOCK", redirect, name, b.text))
	}
	if b.language == "sh" {
		return strict(b.text)
	}
	for line := range strings.Lines(b.text) {
		switch code, isCommand := strings.CutPrefix(line, "$ "); {
		case isCommand:
			steps = append(steps, &step{code: code})
		case len(steps) == 0:
			t.Fatalf("line %d: a console block must start with a command", b.line)
		case strings.HasSuffix(steps[len(steps)-1].code, "\\\n"):
			steps[len(steps)-1].code += line
		default:
			steps[len(steps)-1].shown += line
		}
	}
	return steps
}

var usesGit = regexp.MustCompile(`\bgit |datum affected`)

// hostFor picks the system with the most tools, though only the local one has git.
func hostFor(t *testing.T, blocks []block) *testhost.Host {
	t.Helper()
	system, tool := testhost.TrixieBoot, "sudo"
	if slices.ContainsFunc(blocks, func(b block) bool { return usesGit.MatchString(b.text) }) {
		system, tool = testhost.Local, "git"
	}
	h := testhost.New(t, testhost.Platform{System: system, Shell: testhost.Dash})
	h.Need(tool)
	h.Need("bash")
	h.InstallDatum()
	h.Remove(workDir)
	check.NoError(t, fs.WalkDir(os.DirFS(root), "docs/examples", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			h.WriteFile(path.Join(workDir, name), readFile(t, name), 0o644)
		}
		return err
	}))
	return h
}

// play runs the steps in one shell, and fills in what each printed.
func play(t *testing.T, h *testhost.Host, steps []*step) {
	t.Helper()
	const mark, file = "\036", "/root/session.sh"
	var script strings.Builder
	script.WriteString("exec 2>&1\nset -o pipefail\nmark() { printf '" + mark + "%s" + mark + "' $1; return $1; }\n")
	for _, s := range steps {
		script.WriteString(s.code + "\nmark $?\n")
	}
	h.WriteFile(file, script.String(), 0o600)
	parts := strings.Split(h.Run(testhost.Command{Args: []string{"bash", file}, Dir: workDir}).Stdout, mark)
	for i, s := range steps {
		if 2*i+1 == len(parts) {
			t.Fatalf("the session ended at:\n%s\n--- which printed\n%s", s.code, parts[2*i])
		}
		s.printed, s.status = parts[2*i], parts[2*i+1]
	}
}

// judge compares a console block with its session, and returns it as it should be.
func judge(t *testing.T, p page, b block, steps []*step) string {
	t.Helper()
	var current strings.Builder
	var failures []string
	for _, s := range steps {
		shown := s.shown
		if !shows(shown, s.printed) {
			if shown = s.printed; !*update {
				t.Errorf("%s:%d: $ %s--- shows\n%s--- but prints; if that is right, run \"make golden\"\n%s", p.name, b.line, s.code, s.shown, s.printed)
			}
		}
		current.WriteString("$ " + s.code + shown)
		if s.status != "0" {
			failures = append(failures, s.status)
		}
	}
	if got := strings.Join(failures, ","); got != b.options["exit"] {
		t.Errorf("%s:%d: the block says exit=%s, but gives exit=%s:\n%s", p.name, b.line, b.options["exit"], got, &current)
	}
	return current.String()
}

func shows(shown, printed string) bool {
	var pattern strings.Builder
	for line := range strings.Lines(shown) {
		if line == "...\n" {
			pattern.WriteString(`(?:.*\n)*`)
		} else {
			pattern.WriteString(strings.ReplaceAll(regexp.QuoteMeta(line), `\.\.\.`, ".*"))
		}
	}
	return regexp.MustCompile(`\A` + pattern.String() + `\z`).MatchString(printed)
}

func TestShownOutputMayLeaveOutOnlyWhatItMarks(t *testing.T) {
	const printed = "a 1\nb 2\nc 3\n"
	for shown, want := range map[string]bool{
		printed: true, "...\nc 3\n": true, "a ...\n...\n": true,
		"": false, "a 1\nb 2\n": false, "b 2\n...\n": false, "a ...\nc 3\n": false, "a .\n...\n": false,
	} {
		if got := shows(shown, printed); got != want {
			t.Errorf("shows(%q) = %v", shown, got)
		}
	}
}
