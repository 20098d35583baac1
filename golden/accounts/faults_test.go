package accounts

import (
	"strings"
	"testing"

	"datum/golden/check"
	"datum/golden/declare"
	"datum/golden/scenario"
	"datum/golden/testhost"
)

func wrap(body string, tools ...string) func(*testhost.Host) {
	return func(h *testhost.Host) {
		for _, tool := range tools {
			h.Wrap(tool, body)
		}
	}
}

func TestAToolsExitCodeIsNotProof(t *testing.T) {
	suite.Run(t, []testCase{
		{
			Name:    "tools that succeed and do nothing",
			Given:   `for name in shell member secret locked; do useradd -p "$old" $name; done; groupadd gone`,
			Prepare: wrap("exit 0", writingTools...),
			Manifest: declare.Group("made") + declare.AbsentGroup("gone") + declare.User("made", "primaryGroup: users") + declare.User("shell", "shell: /bin/bash") +
				declare.User("member", "groups: [adm]") + declare.User("secret", "passwordRef: new") + declare.User("locked", "locked: true"),
			Failed: scenario.Failures{
				"Group[made]": nil, "Group[gone]": nil, "User[made]": nil, "User[shell]": nil,
				"User[member]": nil, "User[secret]": nil, "User[locked]": nil,
			},
			Unforeseen: true,
		},
		{
			Name:     "a removal that does nothing",
			Given:    `useradd -p "$old" leaver`,
			Prepare:  wrap("exit 0", "userdel"),
			Manifest: declare.AbsentUser("leaver"),
			Want:     facts{"leaver password": "!" + oldHash, "leaver expires": "1"},
			Failed:   scenario.Fails("User[leaver]"), Unforeseen: true,
		},
		{
			Name:     "a creation that does nothing blocks its dependents",
			Prepare:  wrap("exit 0", "groupadd"),
			Manifest: declare.Group("ops") + declare.User("alice", "primaryGroup: users") + declare.Requires("Group[ops]"),
			Failed:   scenario.Fails("Group[ops]"), Blocked: []string{"User[alice]"}, Unforeseen: true,
		},
		{
			Name:     "a tool's complaint reaches the report and stops nothing else",
			Prepare:  wrap(`printf 'useradd: cannot lock "passwd"\\\t\377\n' >&2; exit 1`, "useradd"),
			Manifest: declare.User("alice", "primaryGroup: users") + declare.Group("ops") + declare.AbsentGroup("staff"),
			Want:     facts{"%ops": present, "%staff": absent},
			Failed:   scenario.Fails("User[alice]", `cannot lock "passwd"\`), Unforeseen: true,
		},
	})
}

func TestLockFilesOfTheShadowToolsAreLeft(t *testing.T) {
	scenario.WithScript(t, declare.User("alice", "primaryGroup: users"), func(t *testing.T, h *testhost.Host, script testhost.Script) {
		h.WriteFile("/etc/passwd.lock", "1\x00", 0o600) // held by a process that lives
		check.Exit(t, h.Script(script), check.ExitFailed)
		if !h.Exists("/etc/passwd.lock") {
			t.Error("the lock file was deleted")
		}
	})
}

func TestAMissingToolIsNamedBeforeAnyChange(t *testing.T) {
	manifest := declare.Group("ops") + declare.User("alice", "shell: /bin/bash") + declare.User("bob", "passwordRef: new") + declare.AbsentUser("leaver")
	for _, tool := range []string{"usermod", "useradd", "userdel", "chpasswd", "getent", "awk", "flock"} {
		t.Run(tool, func(t *testing.T) {
			scenario.WithScript(t, manifest, func(t *testing.T, h *testhost.Host, script testhost.Script) {
				writeHashes(h)
				h.Sh("useradd alice; useradd leaver")
				h.Uninstall(tool)
				result := check.Unchanging(t, h, h.ScriptCommand(script), check.StateDir, check.LastRun)
				check.Exit(t, result, check.ExitFailed)
				check.Contains(t, result.Stdout+result.Stderr, tool)
			})
		})
	}
}

func TestAKilledRunIsFinishedByTheNext(t *testing.T) {
	lock := declare.Group("ops") + declare.User("alice", "groups: [ops]") + declare.User("bob", "passwordRef: new") + declare.User("carol", "locked: true") + declare.AbsentUser("leaver")
	unlock := testhost.Compile(t, declare.User("carol", "locked: false"))
	for _, tool := range []string{"groupadd", "useradd", "chpasswd", "usermod", "userdel"} {
		t.Run("after "+tool, func(t *testing.T) {
			scenario.WithScript(t, lock, func(t *testing.T, h *testhost.Host, script testhost.Script) {
				writeHashes(h)
				h.Sh(hashVariables + `useradd -p "$old" -e 2040-01-01 carol; useradd -u 4000 leaver`)
				before := readFacts(h)
				// The script leads a process group of its own, so this ends it and its children only.
				unwrap := h.Wrap(tool, `"$real" "$@"; kill -KILL 0`)
				check.Exit(t, h.Script(script), -1)
				unwrap()
				check.Exit(t, h.Script(script, "--wait"), check.ExitConverged)
				check.Converges(t, h, unlock)
				checkFacts(t, h, before, facts{
					"%ops": present, "leaver": absent,
					"alice": present, "%alice": present, "alice groups": "ops", "alice password": "*",
					"bob": present, "%bob": present, "bob password": newHash,
				})
			})
		})
	}
}

// useradd writes its files one by one, so a crash can leave some without the rest.
func TestAHalfMadeAccountIsCompletedOrFails(t *testing.T) {
	for name, files := range map[string]string{"no shadow row": "/etc/shadow", "no group": "/etc/group /etc/gshadow"} {
		t.Run(name, func(t *testing.T) {
			scenario.WithScript(t, declare.User("alice"), func(t *testing.T, h *testhost.Host, script testhost.Script) {
				before := readFacts(h)
				convergesOrFails := func() {
					if result := h.Script(script); result.Exit != check.ExitFailed {
						check.Exit(t, result, check.ExitConverged)
						checkFacts(t, h, before, facts{"alice": present, "%alice": present, "alice primaryGroup": "alice", "alice password": "*"})
					}
				}
				unwrap := h.Wrap("useradd", `"$real" "$@"; sed -i /^alice:/d `+files+`; exit 10`)
				convergesOrFails()
				unwrap()
				convergesOrFails()
			})
		})
	}
}

func TestAScriptCutShortChangesNothing(t *testing.T) {
	withExample(t, func(t *testing.T, h *testhost.Host, script testhost.Script) {
		text := string(script)
		before := h.Snapshot()
		for _, length := range cutPoints(text) {
			result := h.Run(testhost.Command{Args: []string{"sh", "-s", "plan"}, Stdin: text[:length]})
			if result.Exit != check.ExitFailed {
				t.Errorf("cut after %q: %v", text[max(0, length-40):length], result)
			}
		}
		if changed := h.ChangedSince(before); len(changed) > 0 {
			t.Errorf("wrote %q", changed)
		}
	})
}

// cutPoints are lengths from the first two lines on: some throughout, and all
// near the end, where what is left comes closest to a working script.
func cutPoints(text string) (lengths []int) {
	lines := strings.SplitAfterN(text, "\n", 3)
	whole := len(strings.TrimSpace(text))
	for length := len(lines[0] + lines[1]); length < whole; length += whole / 20 {
		lengths = append(lengths, length)
	}
	for length := whole - 30; length < whole; length++ {
		lengths = append(lengths, length)
	}
	return lengths
}
