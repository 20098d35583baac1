package accounts

import (
	"testing"

	"datum/golden/testhost"
)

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

func TestAnotherNameService(t *testing.T) {
	runScenarios(t, directoryScenarios(joinDirectory))
}

func TestANameServiceThatCannotBeListed(t *testing.T) {
	// Nothing can find out whose primary group a gid is without a listing.
	runScenarios(t, directoryScenarios(joinUnlistedDirectory)[1:])
}

func directoryScenarios(join func(*testhost.Host)) []scenario {
	const owned = "another name service"
	scenarios := []scenario{
		{
			name:     "its user's primary group is not removed",
			given:    "groupadd -g 6000 ops",
			manifest: absentGroup("ops"),
			failed:   fails("Group[ops]", "remote"),
		},
		{
			name:     "its accounts are not duplicated, and local memberships are managed",
			given:    `sed -i 's/^sudo:.*/&remote/' /etc/group /etc/gshadow`,
			manifest: user("remote", "uid: 7000", "shell: /bin/sh", "groups: [adm]") + group("faculty") + user("alice", "primaryGroup: faculty"),
			want:     facts{"remote groups": "adm", "alice": present, "alice primaryGroup": "7100"},
		},
		{
			name:     "any other difference fails",
			manifest: user("remote", "shell: /bin/bash"),
			failed:   fails("User[remote]", owned),
		},
		{
			name:     "its accounts cannot be removed",
			manifest: absentUser("remote") + absentGroup("faculty"),
			failed:   map[string][]string{"User[remote]": {owned}, "Group[faculty]": {owned}},
		},
		{
			name:     "joining its group fails before any membership changes",
			given:    "useradd -G staff alice",
			manifest: user("alice", "groups: [adm, faculty]") + user("bob", "groups: [faculty]"),
			failed:   map[string][]string{"User[alice]": {owned, "faculty"}, "User[bob]": {owned, "faculty"}},
		},
		{
			name:     "an extra membership that it holds is drift",
			given:    "useradd -G staff member",
			manifest: user("member", "groups: [adm]"),
			want:     facts{"member groups": "adm"},
			drifted:  []string{"User[member]"},
		},
		{
			name:     "a declared membership that it holds is met",
			given:    "useradd member",
			manifest: user("member", "groups: [adm, lab]"),
			want:     facts{"member groups": "adm"},
		},
		{
			name:     "its ids are not allocated",
			given:    `printf 'UID_MIN 7000\nGID_MIN 7100\n' >>/etc/login.defs`,
			manifest: user("alice", "primaryGroup: users") + group("ops"),
			want:     facts{"alice": present, "%ops": present},
			then:     `test "$(id -u alice)" != 7000; test "$(getent group ops | cut -d: -f3)" != 7100`,
		},
		{
			name:     "removing a local user that hid one of its own is not success",
			given:    "useradd -g users remote",
			manifest: absentUser("remote"),
			want:     facts{"remote": absent},
			failed:   fails("User[remote]", owned), unforeseen: true,
		},
		{
			name:     "its ids are taken",
			manifest: user("alice", "uid: 7000") + group("ops", "gid: 7100"),
			failed:   map[string][]string{"User[alice]": {"remote"}, "Group[ops]": {"faculty"}},
		},
	}
	for i := range scenarios {
		scenarios[i].prepare = join
	}
	return scenarios
}
