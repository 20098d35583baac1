package files

import (
	"testing"

	"datum/golden/declare"
	"datum/golden/scenario"
)

func TestWhatIsAtThePath(t *testing.T) {
	suite.Run(t, []testCase{{
		Name:  "links are stored as written, and never made inside their old target",
		Given: `mkdir one two; ln -s one current`,
		Manifest: declare.Symlink("/srv/current", "two") + declare.Symlink("/srv/dangling", "../no//where/") +
			declare.Symlink("/srv/folder", "/srv/one", "owner: 4000", "group: 4000"),
		Want: tree{"/srv/current": link(root, "two"), "/srv/dangling": link(root, "../no//where/"), "/srv/folder": link(alice, "/srv/one")},
	}, {
		Name:  "another kind of thing fails",
		Given: `put a b c target; mkdir d e f g dir; mkfifo h; ln -s target i; ln -s dir j; ln -s nowhere k; ln -s dir l`,
		Manifest: declare.Directory("/srv/a") + declare.Symlink("/srv/b", "x") + declare.Absent("Directory", "/srv/c", "recursive: true") +
			declare.File("/srv/d", newContent, "replace: true") + declare.Symlink("/srv/e", "x", "replace: true") +
			declare.Absent("File", "/srv/f") + declare.Absent("Symlink", "/srv/g") + declare.File("/srv/h", newContent) +
			declare.File("/srv/i", "mode: 0600") + declare.Directory("/srv/j", "mode: 0700") + declare.File("/srv/k", newContent) +
			declare.Absent("Directory", "/srv/l", "recursive: true"),
		Failed: failAll("Directory[a]", "Symlink[b]", "Directory[c]", "File[d]", "Symlink[e]", "File[f]", "Symlink[g]", "File[h]",
			"File[i]", "Directory[j]", "File[k]", "Directory[l]"),
	}, {
		Name:  "replace sets aside what was there",
		Given: `put target was-file; mkdir dir; ln -s target was-link; ln -s dir was-dir-link`,
		Manifest: declare.File("/srv/was-link", newContent, "replace: true") + declare.File("/srv/was-dir-link", "replace: true") +
			declare.Symlink("/srv/was-file", "target", "replace: true"),
		Want: tree{"/srv/was-link": file(0o644, root, newText), "/srv/was-dir-link": file(0o644, root, ""), "/srv/was-file": link(root, "target")},
		Then: `cd ` + reclaimed + `/*/srv; test "$(readlink was-link) $(cat was-file)" = "target old"`,
	}, {
		Name:  "parents come first, and are made only if declared",
		Given: `put plain`,
		Manifest: declare.File("/srv/z/y/file") + declare.Directory("/srv/z/y") + declare.Directory("/srv/z") +
			declare.File("/srv/missing/orphan") + declare.Directory("/srv/missing/deep") + declare.Symlink("/srv/plain/link", "x") +
			declare.Absent("File", "/srv/missing/never"),
		Want:   tree{"/srv/z": folder(0o755, root), "/srv/z/y": folder(0o755, root), "/srv/z/y/file": file(0o644, root, "")},
		Failed: scenario.Failures{"File[orphan]": {"/srv/missing"}, "Directory[deep]": {"/srv/missing"}, "Symlink[link]": nil},
	}})
}

func TestLinksAboveThePath(t *testing.T) {
	suite.Run(t, []testCase{{
		Name:  "those that only root could have made are followed",
		Given: `mkdir -p real/sub; ln -s real relative; ln -s /srv/relative/sub/.. chain; ln -s /usr/share /shared`,
		Manifest: declare.File("/shared/datum-test", newContent) + declare.File("/srv/relative/a") + declare.Directory("/srv/chain/b") +
			declare.Symlink("/srv/declared", "real") + declare.File("/srv/declared/c") + declare.Requires("Symlink[declared]"),
		Want: tree{
			"/usr/share/datum-test": file(0o644, root, newText), "/srv/real/a": file(0o644, root, ""), "/srv/real/b": folder(0o755, root),
			"/srv/declared": link(root, "real"), "/srv/real/c": file(0o644, root, ""),
		},
	}, {
		Name: "those that a user could have made are refused",
		Given: `alice; put real/a real/b real/c real/d/kept; mkdir -m 1777 sticky; mkdir -m 775 team; chgrp alice team; mkdir /home/alice/roots
			for dir in /home/alice /home/alice/roots sticky team; do ln -s /srv/real $dir/via; done
			chown -h alice /home/alice/via sticky/via; ln -s /home/alice/via hop; ln -s loop loop`,
		Manifest: declare.File("/home/alice/via/a", newContent) + declare.File("/srv/sticky/via/b", "owner: alice") +
			declare.Absent("File", "/srv/team/via/c") + declare.Absent("Directory", "/srv/hop/d", "recursive: true") +
			declare.Symlink("/home/alice/roots/via/e", "x") + declare.File("/srv/loop/f"),
		Failed: failAll("File[a]", "File[b]", "File[c]", "Directory[d]", "Symlink[e]", "File[f]"),
	}, {
		Name:  "a hard link in a user's folder does not pass a change on",
		Given: `alice; put a b c; ln a /home/alice/metadata; ln b /home/alice/content; ln c roots; echo old >/home/alice/single`,
		Manifest: declare.File("/home/alice/metadata", "owner: alice") + declare.File("/home/alice/content", newContent, "owner: alice") +
			declare.File("/home/alice/single", "mode: 0600") + declare.File("/srv/roots", "mode: 0600"),
		Want: tree{
			"/home/alice/content": file(0o644, "4000:0", newText), "/home/alice/single": file(0o600, root, oldText),
			"/srv/roots": file(0o600, root, oldText), "/srv/c": file(0o600, root, oldText),
		},
		Failed: failAll("File[metadata]"),
	}})
}
