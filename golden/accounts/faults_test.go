package accounts

import (
	"strings"
	"testing"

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
	runScenarios(t, []scenario{
		{
			name:    "tools that succeed and do nothing",
			given:   `for name in shell member secret locked; do useradd -p "$old" $name; done; groupadd gone`,
			prepare: wrap("exit 0", writingTools...),
			manifest: group("made") + absentGroup("gone") + user("made", "primaryGroup: users") + user("shell", "shell: /bin/bash") +
				user("member", "groups: [adm]") + user("secret", "passwordRef: new") + user("locked", "locked: true"),
			failed: map[string][]string{
				"Group[made]": nil, "Group[gone]": nil, "User[made]": nil, "User[shell]": nil,
				"User[member]": nil, "User[secret]": nil, "User[locked]": nil,
			},
			unforeseen: true,
		},
		{
			name:     "a removal that does nothing",
			given:    `useradd -p "$old" leaver`,
			prepare:  wrap("exit 0", "userdel"),
			manifest: absentUser("leaver"),
			want:     facts{"leaver password": "!" + oldHash, "leaver expires": "1"},
			failed:   fails("User[leaver]"), unforeseen: true,
		},
		{
			name:     "a creation that does nothing blocks its dependents",
			prepare:  wrap("exit 0", "groupadd"),
			manifest: group("ops") + user("alice", "primaryGroup: users") + requires("Group[ops]"),
			failed:   fails("Group[ops]"), blocked: []string{"User[alice]"}, unforeseen: true,
		},
		{
			name:     "a tool's complaint reaches the report and stops nothing else",
			prepare:  wrap(`printf 'useradd: cannot lock "passwd"\\\t\377\n' >&2; exit 1`, "useradd"),
			manifest: user("alice", "primaryGroup: users") + group("ops") + absentGroup("staff"),
			want:     facts{"%ops": present, "%staff": absent},
			failed:   fails("User[alice]", `cannot lock "passwd"\`), unforeseen: true,
		},
	})
}

func TestLockFilesOfTheShadowToolsAreLeft(t *testing.T) {
	withScript(t, user("alice", "primaryGroup: users"), func(t *testing.T, h *testhost.Host, script testhost.Script) {
		h.WriteFile("/etc/passwd.lock", "1\x00", 0o600) // held by a process that lives
		checkExit(t, h.Script(script), exitFailed)
		if !h.Exists("/etc/passwd.lock") {
			t.Error("the lock file was deleted")
		}
	})
}

func TestAMissingToolIsNamedBeforeAnyChange(t *testing.T) {
	manifest := group("ops") + user("alice", "shell: /bin/bash") + user("bob", "passwordRef: new") + absentUser("leaver")
	for _, tool := range []string{"usermod", "useradd", "userdel", "chpasswd", "getent", "awk", "flock"} {
		t.Run(tool, func(t *testing.T) {
			withScript(t, manifest, func(t *testing.T, h *testhost.Host, script testhost.Script) {
				writeHashes(h)
				h.Sh("useradd alice; useradd leaver")
				h.Uninstall(tool)
				result := runUnchanging(t, h, h.ScriptCommand(script), stateDir, lastRun)
				checkExit(t, result, exitFailed)
				checkContains(t, result.Stdout+result.Stderr, tool)
			})
		})
	}
}

func TestAKilledRunIsFinishedByTheNext(t *testing.T) {
	lock := group("ops") + user("alice", "groups: [ops]") + user("bob", "passwordRef: new") + user("carol", "locked: true") + absentUser("leaver")
	unlock := testhost.Compile(t, user("carol", "locked: false"))
	for _, tool := range []string{"groupadd", "useradd", "chpasswd", "usermod", "userdel"} {
		t.Run("after "+tool, func(t *testing.T) {
			withScript(t, lock, func(t *testing.T, h *testhost.Host, script testhost.Script) {
				writeHashes(h)
				h.Sh(hashVariables + `useradd -p "$old" -e 2040-01-01 carol; useradd -u 4000 leaver`)
				before := readFacts(h)
				// The script leads a process group of its own, so this ends it and its children only.
				unwrap := h.Wrap(tool, `"$real" "$@"; kill -KILL 0`)
				checkExit(t, h.Script(script), -1)
				unwrap()
				checkExit(t, h.Script(script, "--wait"), exitConverged)
				converge(t, h, unlock)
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
			withScript(t, user("alice"), func(t *testing.T, h *testhost.Host, script testhost.Script) {
				before := readFacts(h)
				check := func() {
					if result := h.Script(script); result.Exit != exitFailed {
						checkExit(t, result, exitConverged)
						checkFacts(t, h, before, facts{"alice": present, "%alice": present, "alice primaryGroup": "alice", "alice password": "*"})
					}
				}
				unwrap := h.Wrap("useradd", `"$real" "$@"; sed -i /^alice:/d `+files+`; exit 10`)
				check()
				unwrap()
				check()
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
			if result.Exit != exitFailed {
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
