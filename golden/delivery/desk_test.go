package delivery

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"datum/golden/check"
	"datum/golden/disk"
	"datum/golden/testhost"
)

type files map[string]string

// desk is a folder on this machine in which the command is run.
type desk struct {
	t   *testing.T
	dir string
}

func newDesk(t *testing.T, content files) desk {
	t.Helper()
	d := desk{t, t.TempDir()}
	disk.Write(t, d.dir, content)
	return d
}

func (d desk) run(wantExit int, program string, args ...string) testhost.Result {
	d.t.Helper()
	var stdout, stderr bytes.Buffer
	command := exec.Command(program, args...)
	command.Dir, command.Stdout, command.Stderr = d.dir, &stdout, &stderr
	command.Env = []string{"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1", "GIT_COMMITTER_DATE=1800000000 +0000"}
	if err := command.Run(); command.ProcessState == nil {
		testhost.Unavailable(d.t, "%v", err)
	}
	result := testhost.Result{Stdout: stdout.String(), Stderr: stderr.String(), Exit: command.ProcessState.ExitCode()}
	check.Exit(d.t, result, wantExit)
	return result
}

func (d desk) datum(wantExit int, args ...string) testhost.Result {
	d.t.Helper()
	return d.run(wantExit, testhost.Datum(d.t), args...)
}

// fleet is a repository in the folder "fleet", whose hosts all get the manifest.
// A host's role is its name up to the hyphen.
func fleet(manifest string, hosts ...string) files {
	documents := []string{"{datum: v1alpha1, type: Fleet, name: test}"}
	for _, host := range hosts {
		role, _, _ := strings.Cut(host, "-")
		documents = append(documents, "{datum: v1alpha1, type: Host, name: "+host+", labels: {role: "+role+"}}")
	}
	return files{"fleet/fleet.yaml": strings.Join(documents, "\n---\n"), "fleet/all/all.yaml": "{datum: v1alpha1, type: Layer, name: all}\n" + manifest}
}

func gunzip(t *testing.T, data string) string {
	t.Helper()
	reader, err := gzip.NewReader(strings.NewReader(data))
	check.NoError(t, err)
	text, err := io.ReadAll(reader)
	check.NoError(t, err)
	return string(text)
}

// blocks returns a guide's code blocks in one language, which must be that many.
func blocks(t *testing.T, guide, language string, count int) (found []string) {
	t.Helper()
	for _, match := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(disk.Read(t, "../../docs/"+guide), -1) {
		found = append(found, match[1])
	}
	if len(found) != count {
		t.Fatalf("%s has %d %s blocks, but the test runs %d", guide, len(found), language, count)
	}
	return found
}

// install gives a host the command and the example fleet, where a checkout at / has it.
func install(t *testing.T, h *testhost.Host) {
	t.Helper()
	h.WriteFile("/usr/local/bin/datum", disk.Read(t, testhost.Datum(t)), 0o755)
	examples, err := os.OpenRoot("../../docs/examples/fleet")
	check.NoError(t, err)
	defer func() { check.NoError(t, examples.Close()) }()
	h.Do(func() error { return os.CopyFS("/docs/examples/fleet", examples.FS()) })
}

// workstation is a throw-away host with the command, ssh-keygen and a terminal to offer.
func workstation(t *testing.T) *testhost.Host {
	t.Helper()
	h := testhost.New(t, testhost.Platform{System: testhost.Trixie, Shell: testhost.Dash})
	install(t, h)
	return h
}

func shell(text string) testhost.Command { return testhost.Command{Args: []string{"sh", "-ec", text}} }

func lacksZoe(t *testing.T, h *testhost.Host) {
	t.Helper()
	if strings.Contains(h.ReadFile("/etc/passwd"), "\nzoe:") {
		t.Error("zoe has an account")
	}
}
