package accounts

import (
	"testing"

	"datum/golden/declare"
	"datum/golden/scenario"
	"datum/golden/testhost"
)

const owned = "another name service"

// joinDirectory gives the host accounts from another name service, as LDAP would.
func joinDirectory(h *testhost.Host) {
	h.NeedFile("/usr/lib/libnss_extrausers.so.2")
	h.WriteFile("/var/lib/extrausers/passwd", "remote:x:7000:6000:Remote:/home/remote:/bin/sh\n", 0o644)
	h.WriteFile("/var/lib/extrausers/shadow", "remote:*:20000:0:99999:7:::\n", 0o600)
	h.WriteFile("/var/lib/extrausers/group", "faculty:x:7100:\nlab:x:7200:member\n", 0o644)
	h.Sh(`sed -i -E 's/^(passwd|group|shadow):.*/\1: files extrausers/' /etc/nsswitch.conf`)
}

// joinUnlistedDirectory is a directory that answers for a name or id but cannot
// be listed, which is SSSD's default and which extrausers has no setting for.
func joinUnlistedDirectory(h *testhost.Host) {
	joinDirectory(h)
	h.Wrap("getent", `[ $# = 1 ] && exec "$real" -s files "$1"; exec "$real" "$@"`)
}

// extrausers stands in only for a directory that can be listed.
func TestADirectoryThatCanBeListed(t *testing.T) {
	listed := directoryScenarios()[:2]
	for i := range listed {
		listed[i].Prepare, listed[i].DebianOnly = joinDirectory, true
	}
	suite.Run(t, listed)
}

func TestARealDirectory(t *testing.T) {
	// Nothing can find out whose primary group a gid is without a listing.
	suite.RunInDirectory(t, directoryScenarios()[1:])
}

func TestNameServicesAreReadAsTheCLibraryReadsThem(t *testing.T) {
	switched := func(passwd, group string) func(*testhost.Host) {
		return func(h *testhost.Host) {
			joinUnlistedDirectory(h)
			h.WriteFile("/etc/nsswitch.conf", passwd+"\n"+group+"\nshadow: files\n", 0o644)
		}
	}
	scenarios := []testCase{
		{
			Name:     "the colon may be left out",
			Prepare:  switched("passwd files extrausers", "group: files"),
			Manifest: declare.AbsentUser("remote"),
			Failed:   scenario.Fails("User[remote]", owned),
		},
		{
			Name:     "a comment that follows a service hides nothing",
			Except:   testhost.Bullseye, // its C library does end the line there
			Prepare:  switched("passwd: files # was: extrausers", "group: files # was: extrausers"),
			Given:    "useradd member",
			Manifest: declare.AbsentUser("remote") + declare.User("member", "groups: []"),
			Failed:   scenario.Fails("User[remote]", owned), Drifted: []string{"User[member]"},
		},
		{
			Name:     "every service is asked for memberships",
			Prepare:  switched("passwd: files", "group: extrausers compat"),
			Given:    "useradd -G staff member",
			Manifest: declare.User("member", "groups: [staff]"),
			Drifted:  []string{"User[member]"},
		},
		{
			Name:     "a service for users alone holds no memberships",
			Prepare:  switched("passwd: files extrausers", "group: files"),
			Given:    "useradd member",
			Manifest: declare.User("member", "groups: []"),
		},
		{
			Name:     "a line of compat's is not a group",
			Prepare:  switched("passwd: compat", "group: compat"),
			Given:    "useradd alice; echo +lab:::alice | tee -a /etc/group /etc/gshadow",
			Manifest: declare.User("alice", "groups: [adm]"),
			Want:     facts{"alice groups": "+lab,adm"},
		},
		{
			Name:     "a name of digits does not hide that id",
			Prepare:  joinUnlistedDirectory,
			Given:    "echo 7100:x:900: >>/etc/group",
			Manifest: declare.Group("ops", "gid: 7100"),
			Failed:   scenario.Fails("Group[ops]", "faculty"),
		},
	}
	for i := range scenarios {
		scenarios[i].DebianOnly = true
	}
	suite.Run(t, scenarios)
}

func directoryScenarios() []testCase {
	return []testCase{
		{
			Name:     "its user's primary group is not removed",
			Given:    "groupadd -g 6000 ops",
			Manifest: declare.AbsentGroup("ops"),
			Failed:   scenario.Fails("Group[ops]", "remote"),
		},
		{
			Name:     "its accounts are not duplicated, and local memberships are managed",
			Given:    `sed -i 's/^sudo:.*/&remote/' /etc/group /etc/gshadow`,
			Manifest: declare.User("remote", "uid: 7000", "shell: /bin/sh", "groups: [adm]") + declare.Group("faculty") + declare.User("alice", "primaryGroup: faculty"),
			Want:     facts{"remote groups": "adm", "alice": present, "alice primaryGroup": "7100"},
		},
		{
			Name:     "any other difference fails",
			Manifest: declare.User("remote", "shell: /bin/bash"),
			Failed:   scenario.Fails("User[remote]", owned),
		},
		{
			Name:     "its accounts cannot be removed",
			Manifest: declare.AbsentUser("remote") + declare.AbsentGroup("faculty"),
			Failed:   scenario.Failures{"User[remote]": {owned}, "Group[faculty]": {owned}},
		},
		{
			Name:     "joining its group fails before any membership changes",
			Given:    "useradd -G staff alice",
			Manifest: declare.User("alice", "groups: [adm, faculty]") + declare.User("bob", "groups: [faculty]"),
			Failed:   scenario.Failures{"User[alice]": {owned, "faculty"}, "User[bob]": {owned, "faculty"}},
		},
		{
			Name:     "an extra membership that it holds is drift",
			Client:   "nslcd", // sssd gives a local user none of its groups
			Given:    "useradd -G staff member",
			Manifest: declare.User("member", "groups: [adm]"),
			Want:     facts{"member groups": "adm"},
			Drifted:  []string{"User[member]"},
		},
		{
			Name:     "a declared membership that it holds is met",
			Client:   "nslcd",
			Given:    "useradd member",
			Manifest: declare.User("member", "groups: [adm, lab]"),
			Want:     facts{"member groups": "adm"},
		},
		{
			Name:     "its ids are not allocated",
			Given:    `printf 'UID_MIN 7000\nGID_MIN 7100\n' >>/etc/login.defs`,
			Manifest: declare.User("alice", "primaryGroup: users") + declare.Group("ops"),
			Want:     facts{"alice": present, "%ops": present},
			Then:     `test "$(id -u alice)" != 7000; test "$(getent group ops | cut -d: -f3)" != 7100`,
		},
		{
			Name:     "removing a local user that hid one of its own is not success",
			Given:    `echo remote:x:5000:100::/:/bin/sh >>/etc/passwd; echo "remote:*:1::::::" >>/etc/shadow`,
			Manifest: declare.AbsentUser("remote"),
			Want:     facts{"remote": absent},
			Failed:   scenario.Fails("User[remote]", owned), Unforeseen: true,
		},
		{
			Name:     "its ids are taken",
			Manifest: declare.User("alice", "uid: 7000") + declare.Group("ops", "gid: 7100"),
			Failed:   scenario.Failures{"User[alice]": {"remote"}, "Group[ops]": {"faculty"}},
		},
	}
}
