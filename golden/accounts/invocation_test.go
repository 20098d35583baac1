package accounts

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"time"

	"datum/golden/check"
	"datum/golden/declare"
	"datum/golden/scenario"
	"datum/golden/testhost"
)

func TestWrongUsageChangesNothing(t *testing.T) {
	withExample(t, func(t *testing.T, h *testhost.Host, script testhost.Script) {
		for _, args := range [][]string{{"aply"}, {"--jsno"}, {"plan", "apply"}, {"--secrets-dir"}, {""}} {
			result := check.Unchanging(t, h, h.ScriptCommand(script, args...))
			if result.Exit != check.ExitUsage || result.Stdout != "" || result.Stderr == "" {
				t.Errorf("%q: %v", args, result)
			}
		}
	})
}

func TestOnlyOneRunAppliesAtATime(t *testing.T) {
	withExample(t, func(t *testing.T, h *testhost.Host, script testhost.Script) {
		before := readFacts(h)
		h.Sh("mkfifo /run/reached /run/resume")
		h.Wrap("useradd", `echo >/run/reached; read -r _ </run/resume; exec "$real" "$@"`)
		first := h.Start(h.ScriptCommand(script))
		h.Must("timeout", "30", "cat", "/run/reached")

		check.Exit(t, check.Unchanging(t, h, h.ScriptCommand(script)), check.ExitLocked)
		check.Exit(t, h.Script(script, "plan"), check.ExitDrifted)
		waiting := h.Start(h.ScriptCommand(script, "--wait", "--json"))
		if waiting.EndsWithin(100 * time.Millisecond) {
			t.Fatalf("--wait did not wait: %v", waiting.Wait())
		}

		h.Sh("echo >/run/resume")
		check.Exit(t, first.Wait(), check.ExitConverged)
		check.Exit(t, waiting.Wait(), check.ExitConverged)
		if got := waiting.Wait().Report(t).Resource(t, "User[deploy]"); got.Action != testhost.None {
			t.Errorf("the waiting run read the host before it had the lock: %+v", got)
		}
		checkFacts(t, h, before, deployed)
	})
}

func TestWithoutRoot(t *testing.T) {
	scenario.WithScript(t, declare.User("alice", "shell: /bin/bash", "passwordRef: old", "locked: false"), func(t *testing.T, h *testhost.Host, script testhost.Script) {
		writeHashes(h)
		h.Sh(hashVariables + `useradd -u 4000 -s /bin/sh -p "$old" alice`)
		run := func(name string) testhost.Result {
			command := h.ScriptCommand(script, name)
			command.UID = 4000
			return check.Unchanging(t, h, command)
		}
		apply := run("apply")
		check.Exit(t, apply, check.ExitFailed)
		check.Contains(t, apply.Stderr, "root")

		plan := run("plan")
		check.Exit(t, plan, check.ExitDrifted)
		check.Contains(t, plan.Stdout, "shell  /bin/sh -> /bin/bash", "read")
		check.Contains(t, run("observe").Stdout, "/bin/sh", "read")

		// What cannot be read is never taken to be right.
		check.Converges(t, h, script)
		check.Exit(t, run("plan"), check.ExitDrifted)
	})
}

func TestPipedIn(t *testing.T) {
	withExample(t, func(t *testing.T, h *testhost.Host, script testhost.Script) {
		before := readFacts(h)
		// A child that reads its input must not get the rest of the script.
		h.Wrap("groupadd", `cat >>/run/eaten; exec "$real" "$@"`)
		piped := testhost.Command{Args: []string{"sh", "-s", "plan"}, Stdin: string(script)}
		check.Exit(t, check.Unchanging(t, h, piped), check.ExitDrifted)
		piped.Args = []string{"sh"}
		check.Exit(t, h.Run(piped), check.ExitConverged)
		checkFacts(t, h, before, deployed)
	})
}

func TestAnyEnvironmentGivesTheSameHost(t *testing.T) {
	environments := map[string]struct {
		shell string
		env   []string
	}{
		"bare": {"umask 777; mkdir /gone; cd /gone; rmdir /gone; unset PATH HOME", []string{"LC_ALL=C", "TZ=WEST+12"}},
		"misleading": {"umask 0; cd /decoys", []string{
			"PATH=/decoys:.", "LC_ALL=C.UTF-8", "LANGUAGE=de", "TZ=EAST-14", "IFS=a/", "CDPATH=/decoys", "TMPDIR=/nosuch", "POSIXLY_CORRECT=1",
		}},
	}
	manifest := declare.User("alice", "groups: [adm, users]", `comment: "* Zoë ?"`, "expires: 2040-01-01", "passwordRef: new")
	for name, environment := range environments {
		t.Run(name, func(t *testing.T) {
			scenario.WithScript(t, manifest, func(t *testing.T, h *testhost.Host, script testhost.Script) {
				writeHashes(h)
				for _, tool := range []string{"awk", "getent", "id", "useradd", "sh", "mktemp"} {
					h.WriteFile("/decoys/"+tool, "#!/bin/sh\nexit 99\n", 0o755)
				}
				before := readFacts(h)
				command := h.ScriptCommand(script)
				command.Args = append([]string{"sh", "-c", environment.shell + `; exec "$@"`, "sh"}, command.Args...)
				command.Env = environment.env
				check.Exit(t, h.Run(command), check.ExitConverged)
				checkFacts(t, h, before, facts{
					"alice": present, "%alice": present, "alice groups": "adm,users",
					"alice comment": "* Zoë ?", "alice expires": "25567", "alice password": newHash,
				})
				check.Exit(t, check.Unchanging(t, h, command, check.LastRun), check.ExitConverged)
				if mode := h.Snapshot()[check.StateDir].Mode; mode != fs.ModeDir|0o700 {
					t.Errorf("%s is %v", check.StateDir, mode)
				}
			})
		})
	}
}

func TestProcessesDoNotGrowWithUsers(t *testing.T) {
	t.Parallel()
	var scripts []testhost.Script
	for _, count := range []int{2, 20} {
		var manifest strings.Builder
		for i := range count {
			name := fmt.Sprint("user", i)
			manifest.WriteString(declare.Group(name) + declare.AbsentUser("gone"+name) +
				declare.User(name, "groups: [adm]", "shell: /bin/bash", "passwordRef: "+name, "locked: false", "expires: 2040-01-01"))
		}
		scripts = append(scripts, testhost.Compile(t, manifest.String()))
	}
	testhost.Matrix(t, func(t *testing.T, h *testhost.Host) {
		for i := range 20 {
			h.WriteSecret(fmt.Sprint("user", i), newHash)
		}
		var counts []string
		for _, script := range scripts {
			check.Converges(t, h, script)
			trace := h.Trace(h.ScriptCommand(script))
			check.Exit(t, trace.Result, check.ExitConverged)
			counts = append(counts, fmt.Sprintf("%d processes and %d programs", trace.Forks, len(trace.Programs)))
		}
		if counts[0] != counts[1] {
			t.Errorf("with nothing to do, 2 users take %s, and 20 take %s", counts[0], counts[1])
		}
	})
}
