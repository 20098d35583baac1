package files

import (
	"testing"

	"datum/golden/check"
	"datum/golden/declare"
	"datum/golden/scenario"
	"datum/golden/testhost"
)

func TestNobodyGainsAccessThroughAnACL(t *testing.T) {
	const reads = `reads() { /usr/bin/setpriv --reuid "$1" --regid "$2" --clear-groups /bin/cat "$3"; }; `
	suite.Run(t, onDebian([]testCase{{
		Name:     "of the old file, or of the folder",
		Given:    `put shared; chmod 600 shared; chgrp 4001 shared; setfacl -m u:4000:r shared; mkdir open; setfacl -d -m u:4001:rwx open`,
		Prepare:  func(h *testhost.Host) { h.WriteSecret("token", secretText) },
		Manifest: declare.File("/srv/shared", "secretRef: token") + declare.File("/srv/open/new", "secretRef: token", "mode: 0640") + declare.Directory("/srv/open/sub"),
		Want:     tree{"/srv/shared": file(0o640, "0:4001", secretText), "/srv/open/new": file(0o640, root, secretText), "/srv/open/sub": folder(0o755, root)},
		Then:     reads + `reads 4000 4000 shared; ! reads 4001 4001 shared && ! reads 4001 4001 open/new`,
	}}))
}

func TestOtherFilesOfKeys(t *testing.T) {
	second := func(name string) string {
		return authorize(name) + "cp -p /home/" + name + "/.ssh/authorized_keys /home/" + name + "/.ssh/authorized_keys2\n"
	}
	suite.Run(t, []testCase{{
		Name:  "authorized_keys2 is set aside, unless it is declared",
		Given: "alice; bob; person carol 4002; person dave 4003" + second("alice") + second("bob") + second("carol") + second("dave"),
		Manifest: declare.User("alice", keys()) + declare.User("bob", keys(firstKey)) + declare.File("/home/bob/.ssh/authorized_keys2") +
			declare.User("carol", keys(firstKey), "groups: [nosuch]") + declare.User("dave"),
		Want: keysIn("/home/alice", alice).with(tree{"/home/alice/.ssh/authorized_keys2": gone, "/home/carol/.ssh/authorized_keys2": gone}),
		Then: "ls " + reclaimed + "/*/home/alice/.ssh/authorized_keys2", Failed: failAll("User[carol]"), Blocked: []string{"AuthorizedKeys[carol]"},
	}, {
		Name: "a leaver's goes too", Given: "alice" + second("alice"), Manifest: declare.AbsentUser("alice", keys()),
		Want: keysIn("/home/alice", alice).with(tree{"/home/alice/.ssh/authorized_keys2": gone}),
	}, {
		Name:     "a home that a leaver would have had is another's",
		Given:    "alice" + authorize("alice") + "usermod -l anna alice",
		Manifest: declare.AbsentUser("alice", keys()),
	}, {
		Name:     "a Directory manages .ssh in a home that is not declared",
		Given:    "useradd -u 4000 -U -d /srv/pg pg; install -d -o pg -g pg pg",
		Manifest: declare.User("pg", keys(firstKey)) + declare.Requires("Directory[.ssh]") + declare.Directory("/srv/pg/.ssh", "owner: 4000", "mode: 0750"),
		Want:     tree{"/srv/pg/.ssh": folder(0o750, "4000:0"), "/srv/pg/.ssh/authorized_keys": file(0o600, alice, lines(firstKey))},
	}})
}

func TestACauseIsNamed(t *testing.T) {
	suite.Run(t, []testCase{{
		Name: "one missing secret, and no other file fails", Given: `put a b; chmod 600 a`,
		Manifest: declare.File("/srv/a", "secretRef: missing") + declare.File("/srv/b", `content: "old\n"`), Failed: scenario.Fails("File[a]", "missing"),
	}})
}

func TestPlanSaysThatItHasNoDiff(t *testing.T) {
	scenario.WithScript(t, declare.File("/srv/a", newContent), func(t *testing.T, h *testhost.Host, script testhost.Script) {
		h.Uninstall("diff")
		check.Contains(t, h.Script(script, "plan", "--diff").Stdout, "no diff: this host lacks the program diff")
	})
}

func TestAMountPointIsNamed(t *testing.T) {
	scenario.WithEitherScript(t, declare.File("/srv/hosts", newContent), func(t *testing.T, h *testhost.Host, script testhost.Script) {
		given(h, "put hosts other; mount --bind other hosts")
		result := h.Script(script)
		check.Exit(t, result, check.ExitFailed)
		check.Contains(t, result.Stdout, "a mount point")
	})
}

func TestALinkInTheSkeletonLeavesItsTargetAlone(t *testing.T) {
	scenario.WithEitherScript(t, declare.User("alice", "createHome: true"), func(t *testing.T, h *testhost.Host, script testhost.Script) {
		given(h, "put private; chmod 600 private; mkdir -p /etc/skel/sub; ln -s /srv/private /etc/skel/sub/link")
		check.Converges(t, h, script)
		check.Contains(t, h.Sh("stat -c %a:%u /srv/private; readlink /home/alice/sub/link"), "600:0\n/srv/private")
	})
}

func TestAnACLIsNotDroppedWithoutAWord(t *testing.T) {
	t.Parallel()
	h := testhost.New(t, testhost.Platform{System: testhost.TrixieRust, Shell: testhost.Dash})
	given(h, "put shared; chmod 600 shared; setfacl -m u:4000:r shared")
	h.Uninstall("getfacl")
	result := h.Script(testhost.Compile(t, declare.File("/srv/shared", newContent)))
	check.Exit(t, result, check.ExitFailed)
	check.Contains(t, result.Stdout, "its ACL needs getfacl")
}
