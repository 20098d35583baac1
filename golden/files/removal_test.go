package files

import (
	"testing"

	"datum/golden/declare"
	"datum/golden/testhost"
)

func TestRemoval(t *testing.T) {
	suite.Run(t, []testCase{{
		Name: "contents go before their folder, and links are not followed",
		Given: `put outside/kept dir/file tree/a/b/.hidden 'tree/-rf/ *' 'tree/line
break/x'; ln -s ../outside dir/link; ln -s /srv/outside tree/a/link; mkfifo tree/pipe; mkdir empty dir/sub`,
		Manifest: declare.Absent("Directory", "/srv/dir") + declare.Absent("File", "/srv/dir/file") + declare.Absent("Symlink", "/srv/dir/link") +
			declare.Absent("Directory", "/srv/dir/sub") + declare.Absent("Directory", "/srv/empty") +
			declare.Absent("Directory", "/srv/tree", "recursive: true") + declare.Absent("Directory", "/srv/never"),
		Want: tree{"/srv/dir": gone, "/srv/empty": gone, "/srv/tree": gone},
	}, {
		Name:  "a folder that is not empty stays",
		Given: `alice; put full/.hidden; touch /home/alice/notes; mkdir /home/stranger; touch /home/stranger/notes`,
		Manifest: declare.Absent("Directory", "/srv/full") + declare.Absent("Directory", "/home/alice") +
			declare.Absent("Directory", "/home/stranger"),
		Failed: failAll("Directory[full]", "Directory[alice]", "Directory[stranger]"),
	}, {
		Name: "system folders and the homes of living accounts are refused",
		Given: `alice; put apps/svc/data real/svc/data ../opt/a ../usr/games/a ../usr/src/a ../home/alice/a
			useradd -d /srv/apps/svc svc; ln -s real alias; useradd -d /srv/alias/svc aliased; ln -s /usr system`,
		Manifest: recursively("/opt", "/usr/games", "/var/log", "/home/alice", "/srv/apps", "/srv/real", "/srv/system/src"),
		Failed: failAll("Directory[opt]", "Directory[games]", "Directory[log]", "Directory[alice]", "Directory[apps]",
			"Directory[real]", "Directory[src]"),
	}, {
		Name:     "they are refused even when empty",
		Given:    `alice; mkdir /top /usr/below`,
		Manifest: recursively("/top", "/usr/below", "/home/alice"),
		Failed:   failAll("Directory[top]", "Directory[below]", "Directory[alice]"),
	}, {
		Name: "nothing is deleted where something is mounted inside",
		Given: `put mounted/a bound/a outside/kept; mkdir 'mounted/z z' bound/z
			mount -t tmpfs none 'mounted/z z'; put 'mounted/z z/kept'; mount -o bind outside bound/z`,
		Manifest: recursively("/srv/mounted", "/srv/bound"),
		Failed:   failAll("Directory[mounted]", "Directory[bound]"),
		Then:     `test -f 'mounted/z z/kept'`,
	}, {
		Name:  "an absent user's home goes with it",
		Given: `alice; bob; person carol 4002; put bobs/notes; usermod -d /srv/bobs bob; touch /home/alice/notes /home/carol/notes`,
		Manifest: declare.Absent("Directory", "/home/alice", "owner: alice") + declare.Requires("User[alice]") + declare.AbsentUser("alice") +
			declare.Absent("Directory", "/srv/bobs") + declare.AbsentUser("bob", "home: /srv/bobs") + declare.AbsentUser("carol"),
		Want: tree{"/home/alice": gone, "/srv/bobs": gone},
		Then: `! grep -E '^(alice|bob|carol):' /etc/passwd`,
	}, {
		Name:     "the home stays while its user cannot be removed",
		Given:    `alice; touch /home/alice/notes`,
		Prepare:  func(h *testhost.Host) { h.Start(testhost.Command{Args: []string{"sleep", "600"}, UID: aliceID}) },
		Manifest: declare.Absent("Directory", "/home/alice") + declare.AbsentUser("alice"),
		Failed:   failAll("User[alice]"), Blocked: []string{"Directory[alice]"}, Unforeseen: true,
	}})
}

func recursively(paths ...string) (manifest string) {
	for _, name := range paths {
		manifest += declare.Absent("Directory", name, "recursive: true")
	}
	return manifest
}
