package accounts

import (
	"testing"

	"datum/golden/declare"
	"datum/golden/scenario"
)

func TestCreation(t *testing.T) {
	suite.Run(t, []testCase{
		{
			Name:     "every field",
			Manifest: declare.User("alice", "uid: 4000", "groups: [users, adm]", "home: /srv/alice", "shell: /bin/bash", "comment: Zoë", "passwordRef: new", "expires: 2040-01-01"),
			Want: facts{
				"alice": present, "alice uid": "4000", "%alice": present, "%alice gid": "4000", "alice primaryGroup": "alice",
				"alice groups": "adm,users", "alice home": "/srv/alice", "alice shell": "/bin/bash", "alice comment": "Zoë",
				"alice password": newHash, "alice expires": "25567",
			},
		},
		{
			Name: "the host's defaults add no home or group and take none away",
			Given: `printf 'USERGROUPS_ENAB no\nCREATE_HOME yes\n' >>/etc/login.defs
				printf 'GROUPS=adm\nEXPIRE=2001-01-01\n' >>/etc/default/useradd`,
			Manifest: declare.User("alice", "groups: []", "expires: never", "home: /srv/alice"),
			Want:     facts{"alice": present, "%alice": present, "alice primaryGroup": "alice", "alice groups": "", "alice expires": "", "alice password": "*"},
			Then:     "test ! -e /srv/alice",
		},
		{
			Name:     "unusual names",
			Manifest: declare.User("a.b") + declare.User("_Build-9") + declare.User("machine$", "primaryGroup: users"),
			Want:     facts{"a.b": present, "%a.b": present, "_Build-9": present, "%_Build-9": present, "machine$": present},
		},
		{
			Name:     "a group of the user's name is used",
			Given:    "groupadd -g 5000 alice; groupadd -r daemonic",
			Manifest: declare.User("alice") + declare.User("daemonic", "system: true") + declare.Group("staff") + declare.User("staff"),
			Want: facts{
				"alice": present, "alice primaryGroup": "alice", "daemonic": present, "daemonic primaryGroup": "daemonic",
				"staff": present, "staff primaryGroup": "staff",
			},
		},
		{
			Name:     "an undeclared system group of the user's name is not",
			Manifest: declare.User("sudo"),
			Failed:   scenario.Fails("User[sudo]", "primaryGroup"),
		},
		{
			Name:     "a name left in a member list gives no membership",
			Given:    `sed -i 's/^sudo:.*/&alice/' /etc/group /etc/gshadow`,
			Manifest: declare.User("alice", "primaryGroup: users", "groups: [adm]"),
			Want:     facts{"alice": present, "alice groups": "adm"},
		},
		{
			Name:     "a failure stops only its dependents",
			Manifest: declare.User("ci", "groups: [docker]") + declare.User("runner") + declare.Requires("User[ci]") + declare.User("zoe", "primaryGroup: users"),
			Want:     facts{"zoe": present},
			Failed:   scenario.Fails("User[ci]", "group docker does not exist on this host"),
			Blocked:  []string{"User[runner]"},
		},
	})
}

func TestIDs(t *testing.T) {
	suite.Run(t, []testCase{
		{
			Name:     "system accounts get system ids",
			Manifest: declare.User("svc", "system: true") + declare.Group("ops", "system: true") + declare.User("alice"),
			Want:     facts{"svc": present, "%svc": present, "%ops": present, "alice": present, "%alice": present},
			Then: `test "$(id -u svc)" -lt 1000; test "$(id -g svc)" -lt 1000; test "$(id -u alice)" -ge 1000
				test "$(getent group ops | cut -d: -f3)" -lt 1000`,
		},
		{
			Name: "an allocated id is never a declared one",
			Manifest: declare.User("alice") + declare.User("zoe", "uid: 1000", "primaryGroup: users") + declare.Requires("User[alice]") +
				declare.AbsentUser("leaver", "uid: 1001") + declare.Group("late", "gid: 1002") + declare.Requires("User[alice]"),
			Want: facts{"alice": present, "%alice": present, "zoe": present, "zoe uid": "1000", "%late": present, "%late gid": "1002"},
			Then: `test "$(id -u alice)" != 1001`,
		},
		{
			Name:     "the private group takes another gid where the uid is not free",
			Given:    "groupadd -g 4000 holder",
			Manifest: declare.User("alice", "uid: 4000"),
			Want:     facts{"alice": present, "alice uid": "4000", "%alice": present, "alice primaryGroup": "alice"},
		},
		{
			Name:     "the highest ids are exact",
			Manifest: declare.Group("big", "gid: 4294967294") + declare.User("big", "uid: 4294967293", "primaryGroup: big"),
			Want:     facts{"big": present, "big uid": "4294967293", "%big": present, "%big gid": "4294967294", "big primaryGroup": "big"},
		},
		{
			Name:     "a declared id that another holds fails and names the holder",
			Given:    "useradd -u 4000 -g users keeper; groupadd -g 5000 wardens",
			Manifest: declare.User("alice", "uid: 4000") + declare.Group("ops", "gid: 5000") + declare.User("bob", "groups: [ops]"),
			Failed:   scenario.Failures{"User[alice]": {"keeper"}, "Group[ops]": {"wardens"}},
			Blocked:  []string{"User[bob]"},
		},
		{
			Name:     "a wrong gid is reported and stops nothing",
			Given:    "groupadd -g 5000 ops",
			Manifest: declare.Group("ops", "gid: 5001") + declare.User("alice", "primaryGroup: ops"),
			Want:     facts{"alice": present, "alice primaryGroup": "ops"},
			Drifted:  []string{"Group[ops]"},
		},
		{
			Name:     "adding an account renumbers no other",
			Earlier:  []string{declare.User("b", "system: true")},
			Manifest: declare.User("a", "system: true") + declare.User("b", "system: true"),
			Want:     facts{"a": present, "%a": present},
		},
		{
			Name:     "a leaver's uid goes to nobody else and comes back with them",
			Given:    "useradd -u 1000 -g users leaver",
			Earlier:  []string{declare.AbsentUser("leaver"), declare.User("newcomer")},
			Manifest: declare.User("leaver", "primaryGroup: users"),
			Want:     facts{"leaver": present, "leaver uid": "1000"},
		},
	})
}
