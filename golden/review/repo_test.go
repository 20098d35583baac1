package review

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"datum/golden/check"
	"datum/golden/disk"
	"datum/golden/testhost"
)

const docs = "../../docs/"

// repo is a folder of manifests, and the environment for commands run in it.
type repo struct {
	t   *testing.T
	dir string
	env []string
}

type files map[string]string

func newRepo(t *testing.T, content files) *repo {
	t.Helper()
	r := &repo{t: t, dir: t.TempDir(), env: []string{
		"PATH=" + filepath.Dir(testhost.Datum(t)) + ":" + os.Getenv("PATH"), "HOME=" + t.TempDir(), "GIT_CONFIG_NOSYSTEM=1",
		"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com", "GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com",
	}}
	r.write(content)
	return r
}

// newCheckout commits some files to the branch main.
func newCheckout(t *testing.T, content files) *repo {
	t.Helper()
	testhost.NeedLocally(t, "git")
	r := newRepo(t, content)
	r.git("init", "--initial-branch=main")
	r.commit()
	return r
}

// exampleCheckout has the manual's fleet in a folder.
func exampleCheckout(t *testing.T, folder string) *repo {
	t.Helper()
	r := newCheckout(t, nil)
	check.NoError(t, os.CopyFS(filepath.Join(r.dir, folder), os.DirFS(docs+"examples/fleet")))
	r.commit()
	return r
}

func same[T any](t *testing.T, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func decode[T any](t *testing.T, text string) (value T) {
	t.Helper()
	check.NoError(t, json.Unmarshal([]byte(text), &value))
	return value
}

func (r *repo) in(folder string) *repo {
	return &repo{t: r.t, dir: filepath.Join(r.dir, folder), env: r.env}
}

func (r *repo) write(content files) {
	r.t.Helper()
	disk.Write(r.t, r.dir, content)
}

func (r *repo) replace(name, old, replacement string) {
	r.t.Helper()
	disk.Replace(r.t, r.dir, name, old, replacement)
}

type output struct{ stdout, stderr string }

// run stops the test unless a program ends with the wanted status.
func (r *repo) run(wantExit int, program string, args ...string) output {
	r.t.Helper()
	var stdout, stderr bytes.Buffer
	command := exec.CommandContext(r.t.Context(), program, args...)
	command.Dir, command.Env, command.Stdout, command.Stderr = r.dir, r.env, &stdout, &stderr
	if err := command.Run(); command.ProcessState.ExitCode() != wantExit {
		r.t.Fatalf("%s: want exit %d, got %v\n%s%s", command, wantExit, err, &stdout, &stderr)
	}
	return output{stdout.String(), stderr.String()}
}

func (r *repo) datum(wantExit int, args ...string) output {
	r.t.Helper()
	return r.run(wantExit, testhost.Datum(r.t), args...)
}

func (r *repo) git(args ...string) string {
	r.t.Helper()
	return strings.TrimSpace(r.run(0, "git", args...).stdout)
}

func (r *repo) commit() {
	r.t.Helper()
	r.git("add", "--all")
	r.git("commit", "--allow-empty", "--message=change")
}

// clone passes a URL, since git makes no shallow clone of a plain path.
func (r *repo) clone(args ...string) *repo {
	r.t.Helper()
	cloned := newRepo(r.t, nil)
	cloned.git(append([]string{"clone", "file://" + r.dir, "."}, args...)...)
	return cloned
}

type finding struct {
	Severity, Rule, Message, File, Resource string
	Line, Column                            int
	Hosts                                   []string
}

func (r *repo) findings(wantExit int, args ...string) []finding {
	r.t.Helper()
	text := r.datum(wantExit, append([]string{"validate", "--format", "json"}, args...)...).stdout
	return decode[struct{ Findings []finding }](r.t, text).Findings
}

// document declares what is not a resource: a Fleet, Host or Layer.
func document(kind, name string, lines ...string) string {
	return "---\ndatum: v1alpha1\ntype: " + kind + "\nname: " + name + "\n" + strings.Join(lines, "\n") + "\n"
}
