package accounts

import (
	"testing"

	"datum/golden/check"
	"datum/golden/declare"
	"datum/golden/scenario"
	"datum/golden/testhost"
)

func TestMemberships(t *testing.T) {
	suite.Run(t, []testCase{
		{
			Name:     "the primary group counts on neither side",
			Given:    "useradd -g staff alice; useradd -g staff -G staff,adm bob",
			Manifest: declare.User("alice", "primaryGroup: staff", "groups: [staff, adm]") + declare.User("bob", "groups: [adm]"),
			Want:     facts{"alice groups": "adm"},
		},
		{
			Name:     "omitted groups are left and an empty list empties them",
			Given:    "useradd -G adm,staff alice; useradd -G adm,staff bob",
			Manifest: declare.User("alice", "shell: /bin/bash") + declare.User("bob", "groups: []"),
			Want:     facts{"alice shell": "/bin/bash", "bob groups": ""},
		},
		{
			Name:     "a declared group keeps members added by other means",
			Given:    "groupadd ops; useradd -G ops other; useradd alice",
			Manifest: declare.Group("ops") + declare.User("alice", "groups: [ops]"),
			Want:     facts{"alice groups": "ops"},
		},
		{
			Name:  "memberOf manages just its own, or adjusts groups",
			Given: "useradd -G sudo,staff alice; useradd -G staff bob",
			Manifest: declare.User("alice", "memberOf: {adm: true, sudo: false, nosuch: false}") +
				declare.User("bob", "groups: [users, sudo]", "memberOf: {adm: true, sudo: false}"),
			Want: facts{"alice groups": "adm,staff", "bob groups": "adm,users"},
		},
		{
			Name:     "a name is not matched as a pattern or a prefix",
			Given:    "useradd a.b; useradd -G adm axb; useradd -G adm a.bc",
			Manifest: declare.User("a.b", "groups: [adm]"),
			Want:     facts{"a.b groups": "adm"},
		},
		{
			Name:     "two names on one gid are told apart",
			Given:    "groupadd -g 5000 first; groupadd -o -g 5000 second; useradd -G first alice; useradd -g second bob",
			Manifest: declare.User("alice", "groups: [second]") + declare.User("bob", "primaryGroup: second"),
			Want:     facts{"alice groups": "second"},
		},
	})
}

func TestUpdates(t *testing.T) {
	suite.Run(t, []testCase{
		{
			Name:     "one field of root leaves its password",
			Given:    `usermod -p "$old" root`,
			Manifest: declare.User("root", "comment: Administrator"),
			Want:     facts{"root comment": "Administrator"},
		},
		{
			Name:     "a new home moves no files",
			Given:    "useradd -m -d /srv/before alice",
			Manifest: declare.User("alice", "home: /srv/after"),
			Want:     facts{"alice home": "/srv/after"},
			Then:     "test -d /srv/before; test ! -e /srv/after",
		},
		{
			Name:     "values that look alike as numbers differ, and a comment can be emptied",
			Given:    "useradd -c 1.0 alice; useradd -c Bob bob; useradd carol",
			Manifest: declare.User("alice", `comment: "1"`) + declare.User("bob", `comment: ""`) + declare.User("carol", "system: true", `comment: "--help"`),
			Want:     facts{"alice comment": "1", "bob comment": "", "carol comment": "--help"},
		},
	})
}

func TestPlanWarnsThatANewPrimaryGroupRegroupsTheHome(t *testing.T) {
	scenario.WithScript(t, declare.User("alice", "primaryGroup: users"), func(t *testing.T, h *testhost.Host, script testhost.Script) {
		h.Sh("useradd -m alice")
		plan := h.Script(script, "plan")
		check.Exit(t, plan, check.ExitDrifted)
		check.Contains(t, plan.Stdout, "primaryGroup  alice -> users", "home")
	})
}

func TestRemoval(t *testing.T) {
	suite.Run(t, []testCase{
		{
			Name:     "the group of the user's name stays, with its gid",
			Given:    "groupadd -g 5000 a.b; useradd -g a.b -G adm a.b; useradd axb",
			Manifest: declare.AbsentUser("a.b", "shell: /bin/bash"),
			Want:     facts{"a.b": absent, "a.b groups": ""},
		},
		{
			Name:     "what is absent already is left so",
			Manifest: declare.AbsentUser("alice") + declare.AbsentGroup("ops"),
		},
		{
			Name:     "a group goes after the users that leave it",
			Given:    "groupadd ops; useradd -g ops alice; useradd -g ops bob; useradd -G ops,adm carol",
			Manifest: declare.AbsentGroup("ops") + declare.AbsentUser("alice") + declare.User("bob", "primaryGroup: users"),
			Want:     facts{"%ops": absent, "alice": absent, "bob primaryGroup": "users", "carol groups": "adm"},
		},
		{
			Name:     "a group that is still a primary group stays",
			Given:    "groupadd ops; useradd -g ops alice",
			Manifest: declare.AbsentGroup("ops"),
			Failed:   scenario.Fails("Group[ops]", "alice"),
		},
	})
}

func TestRemovalReportsWhatStays(t *testing.T) {
	scenario.WithScript(t, declare.AbsentUser("alice"), func(t *testing.T, h *testhost.Host, script testhost.Script) {
		h.Sh("useradd -m -d /srv/alice alice")
		result := h.Script(script)
		check.Exit(t, result, check.ExitConverged)
		check.Contains(t, result.Stdout, "/srv/alice", "group")
	})
}

func TestBusyAccounts(t *testing.T) {
	const given = `useradd -u 4000 -s /bin/sh -G sudo,adm -p "$old" alice`
	const stillRunning = `grep -qs '^Uid:.4000' /proc/[0-9]*/status`
	logIn := func(h *testhost.Host) { h.Start(testhost.Command{Args: []string{"sleep", "600"}, UID: 4000}) }
	suite.Run(t, []testCase{
		{
			Name: "the home fails and the other fields are corrected", Given: given, Prepare: logIn,
			Manifest: declare.User("alice", "home: /srv/alice", "shell: /bin/bash", "groups: [adm]", "passwordRef: new"),
			Want:     facts{"alice shell": "/bin/bash", "alice groups": "adm", "alice password": newHash},
			Failed:   scenario.Fails("User[alice]", "process"), Unforeseen: true, Then: stillRunning,
		},
		{
			Name: "removal fails but takes access away", Given: given, Prepare: logIn,
			Manifest: declare.AbsentUser("alice"),
			Want:     facts{"alice groups": "", "alice password": "!" + oldHash, "alice expires": "1"},
			Failed:   scenario.Fails("User[alice]", "process"), Unforeseen: true, Then: stillRunning,
		},
	})
}
