package files

import (
	"testing"

	"datum/golden/check"
	"datum/golden/declare"
	"datum/golden/scenario"
	"datum/golden/testhost"
)

func TestFaults(t *testing.T) {
	suite.Run(t, []testCase{{
		Name:  "a tool's exit code is not proof",
		Given: `put content mode file; mkdir folder`,
		Prepare: func(h *testhost.Host) {
			h.Wrap("mv", `case $* in *`+check.StateDir+`*) exec "$real" "$@" ;; esac`)
			h.Wrap("chmod", "")
		},
		Manifest: declare.File("/srv/content", newContent) + declare.File("/srv/mode", "mode: 0600") +
			declare.Directory("/srv/folder", "mode: 0700") + declare.Symlink("/srv/link", "file"),
		Failed: failAll("File[content]", "File[mode]", "Directory[folder]", "Symlink[link]"), Unforeseen: true,
	}, {
		Name:     "a full or read-only disk leaves the old file, and stops nothing else",
		Given:    `mkdir full frozen; mount -t tmpfs -o size=4k,mode=755 none full; put full/a; mount -t tmpfs -o ro,mode=755 none frozen`,
		Manifest: declare.File("/srv/full/a", newContent) + declare.File("/srv/frozen/b") + declare.File("/srv/other"),
		Want:     tree{"/srv/full/a": file(0o644, root, oldText), "/srv/other": file(0o644, root, "")},
		Failed:   failAll("File[a]", "File[b]"), Unforeseen: true,
		Then: `test "$(ls -A full)" = a`,
	}, {
		Name:     "a held passwd lock does not stop an unrelated file",
		Prepare:  func(h *testhost.Host) { h.WriteFile("/etc/passwd.lock", "1\x00", 0o600) },
		Manifest: declare.User("alice", "primaryGroup: users") + declare.File("/srv/hers", "owner: alice") + declare.File("/srv/other"),
		Want:     tree{"/srv/other": file(0o644, root, "")},
		Failed:   failAll("User[alice]"), Blocked: []string{"File[hers]"}, Unforeseen: true,
	}})
}

func TestAKilledRunLeavesOldOrNewAndTheNextClearsUp(t *testing.T) {
	manifest := declare.User("alice", "uid: 4000", "createHome: true", keys(firstKey)) + declare.File("/srv/file", newContent, "mode: 0600")
	want := newHome("/home/alice", alice).with(keysIn("/home/alice", alice, firstKey)).with(tree{
		"/srv/file": file(0o600, root, newText), originals + "/srv/file": file(0o644, root, oldText),
	})
	scenario.WithScript(t, manifest, func(t *testing.T, h *testhost.Host, script testhost.Script) {
		given(h, "put file; touch /run/killed")
		// Each run gets one kind of call further. The script leads a process group
		// of its own, so the signal ends it and its children only.
		for _, tool := range []string{"cp", "chown", "sync", "mv"} {
			h.Wrap(tool, `"$real" "$@" || exit; call="$real $(echo "$PWD $*" | sed 's/\.datum-[^ /]*//g; s/[0-9a-f]\{8\}//g')"
				grep -qxF "$call" /run/killed && exit; echo "$call" >>/run/killed; kill -KILL 0`)
		}
		verify := want.with(tree{"/run/killed": gone}).Watch(t, h)
		kills := 0
		for ; kills < 50 && h.Script(script, "--wait").Exit == -1; kills++ {
			if got := readEntry(h, "/srv/file"); got != want["/srv/file"] && got != file(0o644, root, oldText) {
				t.Fatalf("the file is neither old nor new: %v", got)
			}
		}
		if kills == 0 {
			t.Fatal("no run was killed")
		}
		check.Settled(t, h, script, check.ExitConverged)
		h.Remove("/run/killed")
		verify()
	})
}
