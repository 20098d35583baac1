package testhost_test

import (
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"datum/golden/testhost"
)

func TestHostIsApartFromTheMachine(t *testing.T) {
	testhost.Matrix(t, func(t *testing.T, h *testhost.Host) {
		const mark = "/etc/testhost-mark"
		h.WriteFile(mark, "here", 0o644)
		if got := h.Must("cat", mark); got != "here" {
			t.Errorf("a later command reads %q", got)
		}
		if _, err := os.Stat(mark); err == nil || testhost.New(t, h.Platform).Exists(mark) {
			t.Error("the file is seen outside its host")
		}
		if got := h.Sh(`awk -F: 'NR > 2 { print $1 }' /proc/net/dev`); !strings.Contains(got, "lo") || strings.Contains(got, "eth") {
			t.Errorf("network interfaces: %s", got)
		}
		if got := h.Sh(`grep ' /proc/sys ' /proc/mounts`); !strings.Contains(got, " ro,") {
			t.Errorf("kernel settings are writable: %s", got)
		}
	})
}

func TestShellIsThePlatforms(t *testing.T) {
	programs := map[testhost.Shell]string{testhost.Dash: "dash", testhost.Bash: "bash", testhost.Ash: "busybox"}
	testhost.Matrix(t, func(t *testing.T, h *testhost.Host) {
		if got := h.Script("readlink /proc/$$/exe; exit"); !strings.Contains(got.Stdout, programs[h.Shell]) {
			t.Errorf("scripts run under: %v", got)
		}
	})
}

func TestCommandGetsWhatItIsGiven(t *testing.T) {
	h := testhost.New(t, testhost.Platforms()[0])
	got := h.Run(testhost.Command{
		Args:  []string{"sh", "-c", "cat; id -u; pwd; echo $WORD >&2; exit 7"},
		Stdin: "in\n", Env: []string{"WORD=word"}, Dir: "/usr", UID: 4242,
	})
	if diff := cmp.Diff(testhost.Result{Stdout: "in\n4242\n/usr\n", Stderr: "word\n", Exit: 7}, got); diff != "" {
		t.Error(diff)
	}
}

func TestProcessesEndWithTheirHost(t *testing.T) {
	var sleeper *testhost.Process
	t.Run("host", func(t *testing.T) {
		sleeper = testhost.New(t, testhost.Platforms()[0]).Start(testhost.Command{Args: []string{"sleep", "600"}})
		if sleeper.EndsWithin(10 * time.Millisecond) {
			t.Error("the process ended early")
		}
	})
	if sleeper != nil && !sleeper.EndsWithin(10*time.Second) {
		t.Error("the process outlived its host")
	}
}

func TestSnapshotSeesEveryKindOfChange(t *testing.T) {
	h := testhost.New(t, testhost.Platforms()[0])
	h.Sh("mkdir /x; cd /x; touch kept mode owner removed replaced")
	before := h.Snapshot()
	h.Sh(`cd /x; chmod 600 mode; chown 1 owner; rm removed /etc/passwd; cp -p replaced new; mv new replaced
		mkdir folder; touch /usr/share/passing; rm /usr/share/passing`)
	want := []string{"/etc/passwd", "/x/folder", "/x/mode", "/x/owner", "/x/removed", "/x/replaced"}
	if diff := cmp.Diff(want, h.ChangedSince(before)); diff != "" {
		t.Error(diff)
	}
}

func TestSpyAndTraceRecordArguments(t *testing.T) {
	testhost.Matrix(t, func(t *testing.T, h *testhost.Host) {
		want := []string{"getent", "passwd", "root", "", `a "b"], [`}
		calls := h.Spy("getent")
		if got := h.Run(testhost.Command{Args: want}); !strings.HasPrefix(got.Stdout, "root:") {
			t.Errorf("the real tool did not run: %v", got)
		}
		if diff := cmp.Diff([][]string{want}, calls()); diff != "" {
			t.Error(diff)
		}
		trace := h.Trace(testhost.Command{Args: want, Env: []string{"A=b"}})
		if first := trace.Programs[0]; !slices.Equal(first.Args, want) || !slices.Contains(first.Env, "A=b") || trace.Forks == 0 {
			t.Errorf("traced %q and %d forks", trace.Programs, trace.Forks)
		}
	})
}
