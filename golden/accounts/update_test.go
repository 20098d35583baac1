package accounts

import (
	"testing"

	"datum/golden/testhost"
)

func TestMemberships(t *testing.T) {
	runScenarios(t, []scenario{
		{
			name:     "the primary group counts on neither side",
			given:    "useradd -g staff alice; useradd -g staff -G staff,adm bob",
			manifest: user("alice", "primaryGroup: staff", "groups: [staff, adm]") + user("bob", "groups: [adm]"),
			want:     facts{"alice groups": "adm"},
		},
		{
			name:     "omitted groups are left and an empty list empties them",
			given:    "useradd -G adm,staff alice; useradd -G adm,staff bob",
			manifest: user("alice", "shell: /bin/bash") + user("bob", "groups: []"),
			want:     facts{"alice shell": "/bin/bash", "bob groups": ""},
		},
		{
			name:     "a declared group keeps members added by other means",
			given:    "groupadd ops; useradd -G ops other; useradd alice",
			manifest: group("ops") + user("alice", "groups: [ops]"),
			want:     facts{"alice groups": "ops"},
		},
		{
			name:  "memberOf manages just its own, or adjusts groups",
			given: "useradd -G sudo,staff alice; useradd -G staff bob",
			manifest: user("alice", "memberOf: {adm: true, sudo: false, nosuch: false}") +
				user("bob", "groups: [users, sudo]", "memberOf: {adm: true, sudo: false}"),
			want: facts{"alice groups": "adm,staff", "bob groups": "adm,users"},
		},
		{
			name:     "a name is not matched as a pattern or a prefix",
			given:    "useradd a.b; useradd -G adm axb; useradd -G adm a.bc",
			manifest: user("a.b", "groups: [adm]"),
			want:     facts{"a.b groups": "adm"},
		},
		{
			name:     "two names on one gid are told apart",
			given:    "groupadd -g 5000 first; groupadd -o -g 5000 second; useradd -G first alice; useradd -g second bob",
			manifest: user("alice", "groups: [second]") + user("bob", "primaryGroup: second"),
			want:     facts{"alice groups": "second"},
		},
	})
}

func TestUpdates(t *testing.T) {
	runScenarios(t, []scenario{
		{
			name:     "one field of root leaves its password",
			given:    `usermod -p "$old" root`,
			manifest: user("root", "comment: Administrator"),
			want:     facts{"root comment": "Administrator"},
		},
		{
			name:     "a new home moves no files",
			given:    "useradd -m -d /srv/before alice",
			manifest: user("alice", "home: /srv/after"),
			want:     facts{"alice home": "/srv/after"},
			then:     "test -d /srv/before; test ! -e /srv/after",
		},
		{
			name:     "values that look alike as numbers differ, and a comment can be emptied",
			given:    "useradd -c 1.0 alice; useradd -c Bob bob; useradd carol",
			manifest: user("alice", `comment: "1"`) + user("bob", `comment: ""`) + user("carol", "system: true", `comment: "--help"`),
			want:     facts{"alice comment": "1", "bob comment": "", "carol comment": "--help"},
		},
	})
}

func TestPlanWarnsThatANewPrimaryGroupRegroupsTheHome(t *testing.T) {
	withScript(t, user("alice", "primaryGroup: users"), func(t *testing.T, h *testhost.Host, script testhost.Script) {
		h.Sh("useradd -m alice")
		plan := h.Script(script, "plan")
		checkExit(t, plan, exitDrifted)
		checkContains(t, plan.Stdout, "primaryGroup  alice -> users", "home")
	})
}

func TestRemoval(t *testing.T) {
	runScenarios(t, []scenario{
		{
			name:     "the group of the user's name stays, with its gid",
			given:    "groupadd -g 5000 a.b; useradd -g a.b -G adm a.b; useradd axb",
			manifest: absentUser("a.b", "shell: /bin/bash"),
			want:     facts{"a.b": absent, "a.b groups": ""},
		},
		{
			name:     "what is absent already is left so",
			manifest: absentUser("alice") + absentGroup("ops"),
		},
		{
			name:     "a group goes after the users that leave it",
			given:    "groupadd ops; useradd -g ops alice; useradd -g ops bob; useradd -G ops,adm carol",
			manifest: absentGroup("ops") + absentUser("alice") + user("bob", "primaryGroup: users"),
			want:     facts{"%ops": absent, "alice": absent, "bob primaryGroup": "users", "carol groups": "adm"},
		},
		{
			name:     "a group that is still a primary group stays",
			given:    "groupadd ops; useradd -g ops alice",
			manifest: absentGroup("ops"),
			failed:   fails("Group[ops]", "alice"),
		},
	})
}

func TestRemovalReportsWhatStays(t *testing.T) {
	withScript(t, absentUser("alice"), func(t *testing.T, h *testhost.Host, script testhost.Script) {
		h.Sh("useradd -m -d /srv/alice alice")
		result := h.Script(script)
		checkExit(t, result, exitConverged)
		checkContains(t, result.Stdout, "/srv/alice", "group")
	})
}

func TestBusyAccounts(t *testing.T) {
	const given = `useradd -u 4000 -s /bin/sh -G sudo,adm -p "$old" alice`
	const stillRunning = `grep -qs '^Uid:.4000' /proc/[0-9]*/status`
	logIn := func(h *testhost.Host) { h.Start(testhost.Command{Args: []string{"sleep", "600"}, UID: 4000}) }
	runScenarios(t, []scenario{
		{
			name: "the home fails and the other fields are corrected", given: given, prepare: logIn,
			manifest: user("alice", "home: /srv/alice", "shell: /bin/bash", "groups: [adm]", "passwordRef: new"),
			want:     facts{"alice shell": "/bin/bash", "alice groups": "adm", "alice password": newHash},
			failed:   fails("User[alice]", "process"), unforeseen: true, then: stillRunning,
		},
		{
			name: "removal fails but takes access away", given: given, prepare: logIn,
			manifest: absentUser("alice"),
			want:     facts{"alice groups": "", "alice password": "!" + oldHash, "alice expires": "1"},
			failed:   fails("User[alice]", "process"), unforeseen: true, then: stillRunning,
		},
	})
}
