package files

import (
	"os/exec"
	"strings"
	"testing"

	"datum/golden/check"
	"datum/golden/declare"
	"datum/golden/scenario"
	"datum/golden/testhost"
)

func TestOwnersAndModes(t *testing.T) {
	suite.Run(t, []testCase{{
		Name: "only what is declared is corrected",
		Given: `alice; put mode owner group ids full/kept; mkdir setgid; chmod 2775 setgid; ln -s mode link
			chown 4001:4001 mode owner group full; stat -c %i mode owner >/run/inodes`,
		Manifest: declare.File("/srv/mode", "mode: 0600") + declare.File("/srv/owner", "owner: alice") + declare.File("/srv/group", "group: alice") +
			declare.File("/srv/ids", "owner: 4294967294", "group: 7001") + declare.Directory("/srv/full", "owner: alice", "mode: 0750") +
			declare.Directory("/srv/setgid", "mode: 0755") + declare.Symlink("/srv/link", "mode", "owner: alice", "group: alice"),
		Want: tree{
			"/srv/mode": file(0o600, bob, oldText), "/srv/owner": file(0o644, "4000:4001", oldText), "/srv/group": file(0o644, "4001:4000", oldText),
			"/srv/ids": file(0o644, "4294967294:7001", oldText), "/srv/full": folder(0o750, "4000:4001"),
			"/srv/setgid": folder(0o755, root), "/srv/link": link(alice, "mode"),
		},
		Then: `stat -c %i mode owner | cmp - /run/inodes`,
	}, {
		Name:  "setuid survives a new owner only where it is declared",
		Given: `put declared undeclared; chmod 6755 declared undeclared`,
		Manifest: declare.File("/srv/declared", "owner: 4000", `mode: "6755"`, "allowPrivileged: true") + declare.File("/srv/undeclared", "owner: 4000") +
			declare.File("/srv/new", "owner: 4000", `mode: "4711"`, "allowPrivileged: true") + declare.File("/srv/closed", newContent, "mode: 0000") +
			declare.Directory("/srv/open", "mode: 0777", "allowPrivileged: true") + declare.Directory("/srv/sticky", `mode: "1777"`) +
			declare.Directory("/srv/team", "group: 4000", `mode: "2770"`),
		Want: tree{
			"/srv/declared": file(0o6755, "4000:0", oldText), "/srv/undeclared": file(0o755, "4000:0", oldText),
			"/srv/new": file(0o4711, "4000:0", ""), "/srv/closed": file(0, root, newText),
			"/srv/open": folder(0o777, root), "/srv/sticky": folder(0o1777, root), "/srv/team": folder(0o2770, "0:4000"),
		},
	}, {
		Name:  "an owner does not imply a group of its name",
		Given: `sed -i 's/^USERGROUPS_ENAB.*/USERGROUPS_ENAB no/' /etc/login.defs`,
		Manifest: declare.Directory("/srv/private", "owner: alice", "group: alice") + declare.User("alice", "uid: 4000") +
			declare.Directory("/srv/shared", "owner: bob") + declare.User("bob", "uid: 4001", "primaryGroup: users"),
		Want: tree{"/srv/private": folder(0o755, alice), "/srv/shared": folder(0o755, "4001:0")},
	}, {
		Name:     "an id is not taken for an account whose name is a number",
		Given:    `echo 1234:x:4000:4000::/:/bin/false >>/etc/passwd; echo 1234:x:4000: >>/etc/group; put old`,
		Manifest: declare.File("/srv/old", "owner: 1234", "group: 1234") + declare.Directory("/srv/new", "owner: 1234", "group: 1234"),
		Want:     tree{"/srv/old": file(0o644, "1234:1234", oldText), "/srv/new": folder(0o755, "1234:1234")},
	}, {
		Name:     "an unknown owner or group fails before any change",
		Given:    `put old`,
		Manifest: declare.File("/srv/old", newContent, "owner: nosuch") + declare.Directory("/srv/new", "group: nosuch") + declare.File("/srv/new/inner"),
		Failed:   scenario.Failures{"File[old]": {"nosuch"}, "Directory[new]": {"nosuch"}},
		Blocked:  []string{"File[inner]"},
	}})
}

func TestANumericOwnerNameIsNeverTakenForAnID(t *testing.T) {
	t.Parallel()
	validate := exec.Command(testhost.Datum(t), "validate", "-")
	validate.Stdin = strings.NewReader(declare.File("/srv/file", `owner: "1234"`))
	output, err := validate.CombinedOutput()
	if err == nil {
		t.Fatalf("no name is all digits, yet it was accepted: %s", output)
	}
	check.Contains(t, string(output), "owner")
}

func TestACLsAndAttributesSurviveNewContent(t *testing.T) {
	t.Parallel()
	script := testhost.Compile(t, declare.File("/srv/shared", newContent)+declare.File("/srv/inheriting/plain", newContent))
	testhost.DebianMatrix(t, func(t *testing.T, h *testhost.Host) {
		given(h, `put shared inheriting/plain; chmod 600 shared; setfacl -m u:4000:rw shared; setfattr -n user.note -v kept shared
			setfacl -d -m u:4001:rw inheriting`)
		describe := "getfacl -n /srv/shared /srv/inheriting/plain"
		// Only GNU's cp copies other attributes.
		if h.Shell != testhost.Ash && h.System != testhost.TrixieRust {
			describe += "; getfattr -d /srv/shared"
		}
		before := h.Sh(describe)
		check.Converges(t, h, script)
		if got := h.ReadFile("/srv/shared"); got != newText {
			t.Errorf("the content is %q", got)
		}
		if after := h.Sh(describe); after != before {
			t.Errorf("before:\n%s\nafter:\n%s", before, after)
		}
	})
}
