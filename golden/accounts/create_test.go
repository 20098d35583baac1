package accounts

import "testing"

func TestCreation(t *testing.T) {
	runScenarios(t, []scenario{
		{
			name:     "every field",
			manifest: user("alice", "uid: 4000", "groups: [users, adm]", "home: /srv/alice", "shell: /bin/bash", "comment: Zoë", "passwordRef: new", "expires: 2040-01-01"),
			want: facts{
				"alice": present, "alice uid": "4000", "%alice": present, "%alice gid": "4000", "alice primaryGroup": "alice",
				"alice groups": "adm,users", "alice home": "/srv/alice", "alice shell": "/bin/bash", "alice comment": "Zoë",
				"alice password": newHash, "alice expires": "25567",
			},
		},
		{
			name: "the host's defaults add no home or group and take none away",
			given: `printf 'USERGROUPS_ENAB no\nCREATE_HOME yes\n' >>/etc/login.defs
				printf 'GROUPS=adm\nEXPIRE=2001-01-01\n' >>/etc/default/useradd`,
			manifest: user("alice", "groups: []", "expires: never", "home: /srv/alice"),
			want:     facts{"alice": present, "%alice": present, "alice primaryGroup": "alice", "alice groups": "", "alice expires": "", "alice password": "*"},
			then:     "test ! -e /srv/alice",
		},
		{
			name:     "unusual names",
			manifest: user("a.b") + user("_Build-9") + user("machine$", "primaryGroup: users"),
			want:     facts{"a.b": present, "%a.b": present, "_Build-9": present, "%_Build-9": present, "machine$": present},
		},
		{
			name:     "a group of the user's name is used",
			given:    "groupadd -g 5000 alice; groupadd -r daemonic",
			manifest: user("alice") + user("daemonic", "system: true") + group("staff") + user("staff"),
			want: facts{
				"alice": present, "alice primaryGroup": "alice", "daemonic": present, "daemonic primaryGroup": "daemonic",
				"staff": present, "staff primaryGroup": "staff",
			},
		},
		{
			name:     "an undeclared system group of the user's name is not",
			manifest: user("sudo"),
			failed:   fails("User[sudo]", "primaryGroup"),
		},
		{
			name:     "a name left in a member list gives no membership",
			given:    `sed -i 's/^sudo:.*/&alice/' /etc/group /etc/gshadow`,
			manifest: user("alice", "primaryGroup: users", "groups: [adm]"),
			want:     facts{"alice": present, "alice groups": "adm"},
		},
		{
			name:     "a failure stops only its dependents",
			manifest: user("ci", "groups: [docker]") + user("runner") + requires("User[ci]") + user("zoe", "primaryGroup: users"),
			want:     facts{"zoe": present},
			failed:   fails("User[ci]", "group docker does not exist on this host"),
			blocked:  []string{"User[runner]"},
		},
	})
}

func TestIDs(t *testing.T) {
	runScenarios(t, []scenario{
		{
			name:     "system accounts get system ids",
			manifest: user("svc", "system: true") + group("ops", "system: true") + user("alice"),
			want:     facts{"svc": present, "%svc": present, "%ops": present, "alice": present, "%alice": present},
			then: `test "$(id -u svc)" -lt 1000; test "$(id -g svc)" -lt 1000; test "$(id -u alice)" -ge 1000
				test "$(getent group ops | cut -d: -f3)" -lt 1000`,
		},
		{
			name: "an allocated id is never a declared one",
			manifest: user("alice") + user("zoe", "uid: 1000", "primaryGroup: users") + requires("User[alice]") +
				absentUser("leaver", "uid: 1001") + group("late", "gid: 1002") + requires("User[alice]"),
			want: facts{"alice": present, "%alice": present, "zoe": present, "zoe uid": "1000", "%late": present, "%late gid": "1002"},
			then: `test "$(id -u alice)" != 1001`,
		},
		{
			name:     "the private group takes another gid where the uid is not free",
			given:    "groupadd -g 4000 holder",
			manifest: user("alice", "uid: 4000"),
			want:     facts{"alice": present, "alice uid": "4000", "%alice": present, "alice primaryGroup": "alice"},
		},
		{
			name:     "the highest ids are exact",
			manifest: group("big", "gid: 4294967294") + user("big", "uid: 4294967293", "primaryGroup: big"),
			want:     facts{"big": present, "big uid": "4294967293", "%big": present, "%big gid": "4294967294", "big primaryGroup": "big"},
		},
		{
			name:     "a declared id that another holds fails and names the holder",
			given:    "useradd -u 4000 -g users keeper; groupadd -g 5000 wardens",
			manifest: user("alice", "uid: 4000") + group("ops", "gid: 5000") + user("bob", "groups: [ops]"),
			failed:   map[string][]string{"User[alice]": {"keeper"}, "Group[ops]": {"wardens"}},
			blocked:  []string{"User[bob]"},
		},
		{
			name:     "a wrong gid is reported and stops nothing",
			given:    "groupadd -g 5000 ops",
			manifest: group("ops", "gid: 5001") + user("alice", "primaryGroup: ops"),
			want:     facts{"alice": present, "alice primaryGroup": "ops"},
			drifted:  []string{"Group[ops]"},
		},
		{
			name:     "adding an account renumbers no other",
			earlier:  []string{user("b", "system: true")},
			manifest: user("a", "system: true") + user("b", "system: true"),
			want:     facts{"a": present, "%a": present},
		},
		{
			name:     "a leaver's uid goes to nobody else and comes back with them",
			given:    "useradd -u 1000 -g users leaver",
			earlier:  []string{absentUser("leaver"), user("newcomer")},
			manifest: user("leaver", "primaryGroup: users"),
			want:     facts{"leaver": present, "leaver uid": "1000"},
		},
	})
}
