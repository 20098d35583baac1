package accounts

import (
	"testing"

	"datum/golden/check"
	"datum/golden/declare"
	"datum/golden/scenario"
	"datum/golden/testhost"
)

const erinInSudo = `sed -i 's/^sudo:.*/&erin/' /etc/group /etc/gshadow`

func TestWhatAnEarlierStateLeftBehind(t *testing.T) {
	const ageing = `echo PASS_MAX_DAYS 90 >>/etc/login.defs`
	suite.Run(t, []testCase{{
		Name: "a leaver with no account leaves every group", Given: erinInSudo,
		Manifest: declare.AbsentUser("erin"),
		Want:     facts{"erin groups": ""}, Then: `! grep -w erin /etc/group /etc/gshadow`,
	}, {
		Name: "a new account that fails later inherits nothing", Given: erinInSudo,
		Manifest: declare.User("erin", "primaryGroup: users", "groups: []", "home: /no/where", "createHome: true"),
		Want:     facts{"erin": present, "erin groups": ""}, Failed: scenario.Fails("User[erin]"),
	}, {
		Name: "a password that comes later ages", Given: ageing,
		Earlier:  []string{declare.User("alice") + declare.User("svc", "system: true")},
		Manifest: declare.User("alice", "passwordRef: new") + declare.User("svc", "passwordRef: new"),
		Want:     facts{"alice password": newHash, "svc password": newHash, "alice ageing": "0:90:7:"},
		Then:     `test "$(getent shadow alice svc | cut -d: -f5 | xargs)" = 90`,
	}, {
		Name: "a user returns whose gid is below the range", Given: `echo GID_MIN 10000 >>/etc/login.defs`,
		Earlier:  []string{declare.User("bob", "uid: 2001"), declare.AbsentUser("bob")},
		Manifest: declare.User("bob", "uid: 2001"),
		Want:     facts{"bob": present, "bob primaryGroup": "bob"},
	}, {
		Name: "a busy leaver with no row in shadow is shut out", Given: `useradd -u 4000 -G adm bob; sed -i /^bob:/d /etc/shadow`,
		Prepare:  func(h *testhost.Host) { h.Start(testhost.Command{Args: []string{"sleep", "600"}, UID: 4000}) },
		Manifest: declare.AbsentUser("bob"),
		Want:     facts{"bob groups": "", "bob expires": "1", "bob password": "!x", "bob ageing": "0:99999:7:"},
		Failed:   scenario.Fails("User[bob]"), Unforeseen: true,
	}})
}

func TestANewAccountNamesTheGroupsThatItInherits(t *testing.T) {
	scenario.WithScript(t, declare.User("erin"), func(t *testing.T, h *testhost.Host, script testhost.Script) {
		h.Sh(erinInSudo)
		check.Contains(t, h.Script(script).Stdout, "still list its name: sudo")
	})
}

func TestAReportThatCannotBeWrittenFails(t *testing.T) {
	scenario.WithScript(t, declare.User("root"), func(t *testing.T, h *testhost.Host, script testhost.Script) {
		for _, mode := range []string{"observe", "plan", "coverage"} {
			command := h.ScriptCommand(script, mode, "--json")
			command.Args = append([]string{"sh", "-c", `exec "$@" >/dev/full`, "sh"}, command.Args...)
			check.Exit(t, h.Run(command), check.ExitFailed)
		}
	})
}
