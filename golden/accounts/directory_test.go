package accounts

import (
	"testing"

	"datum/golden/check"
	"datum/golden/declare"
	"datum/golden/scenario"
	"datum/golden/testhost"
)

func TestADirectoryThatIsDown(t *testing.T) {
	const danasHome = "install -d -o 20100 -g 6000 /home/dana; touch /home/dana/work"
	dana, forgetful := declare.User("dana"), "stop_CLIENT; stop_slapd; rm -f /var/lib/sss/db/*; start_slapd; start_CLIENT; stop_slapd"
	suite.RunInDirectory(t, []testCase{{
		Name: "its client is stopped", Outage: "stop_CLIENT",
		Manifest: dana + declare.Group("faculty"),
		Failed:   scenario.Failures{"User[dana]": {"does not answer"}, "Group[faculty]": {"does not answer"}},
	}, {
		Name: "an earlier run saw the account", Earlier: []string{dana + declare.Group("lab")}, Outage: forgetful,
		Manifest: dana + declare.Group("lab"),
		Failed:   scenario.Failures{"User[dana]": {"name service"}, "Group[lab]": {"name service"}},
	}, {
		Name: "its home is there", Given: danasHome, Outage: forgetful,
		Manifest: dana,
		Failed:   scenario.Fails("User[dana]", "name service"),
	}, {
		Name: "a home is not deleted on no answer", Given: danasHome, Outage: "stop_CLIENT",
		Manifest: declare.Absent("Directory", "/home/dana", "recursive: true"),
		Failed:   scenario.Fails("Directory[dana]", "does not answer"), Then: "test -e /home/dana/work",
	}, {
		Name: "it has come back", Earlier: []string{dana}, Outage: "stop_CLIENT; start_CLIENT",
		Manifest: dana + declare.User("newcomer", "primaryGroup: users"),
		Want:     facts{"newcomer": present},
	}})
}

func TestALeaverIsNotGoneWhileTheDirectoryIsDown(t *testing.T) {
	t.Parallel()
	leaver := testhost.Compile(t, declare.AbsentUser("dana"))
	testhost.EachDirectory(t, "", func(t *testing.T, client string, p testhost.Platform) {
		h := testhost.New(t, p)
		h.JoinDirectory(client)
		check.Exit(t, h.Script(leaver), check.ExitFailed)
		h.Directory("stop_" + client)
		for _, mode := range []string{"plan", "apply"} {
			result := h.Script(leaver, mode)
			check.Exit(t, result, check.ExitFailed)
			check.Contains(t, result.Stdout, "does not answer")
		}
	})
}

func TestADirectoryThatListsNothing(t *testing.T) {
	suite.RunInDirectory(t, []testCase{{
		Name:  "the homes of its users are not deleted",
		Given: `install -d -o 20100 /home/dana; install -d -o 20101 /srv/people/erin; install -d -o 20100 /srv/scratch`,
		Manifest: declare.Absent("Directory", "/home/dana", "recursive: true") + declare.Absent("Directory", "/srv/people", "recursive: true") +
			declare.Absent("Directory", "/srv/scratch", "recursive: true"),
		Failed: scenario.Failures{"Directory[dana]": {"home of dana"}, "Directory[people]": {"home of erin"}},
		Then:   "test -d /home/dana; test -d /srv/people/erin; test ! -e /srv/scratch",
	}, {
		Name:     "a new id follows the local accounts",
		Manifest: declare.File("/srv/hers", "owner: erin") + declare.User("alice", "primaryGroup: users"),
		Want:     facts{"alice": present, "alice uid": "1000"},
	}, {
		Name:     "nothing can be said of its passwords",
		Manifest: declare.User("dana", "password: none") + declare.User("erin", "passwordRef: new") + declare.User("remote", "locked: true"),
		Failed:   scenario.Failures{"User[dana]": {owned}, "User[erin]": {owned}, "User[remote]": {owned}},
	}, {
		Name:     "its names can be referred to",
		Manifest: declare.File("/srv/hers", "owner: dana", "group: domain users") + declare.User("alice", "primaryGroup: domain users"),
		Want:     facts{"alice": present, "alice primaryGroup": "6000"},
		Then:     `test "$(stat -c %u:%g /srv/hers)" = 20100:6000`,
	}})
}

func TestAQualifiedNameAndCoverageInADirectory(t *testing.T) {
	t.Parallel()
	h := testhost.New(t, testhost.Platform{System: testhost.TrixieLDAP, Shell: testhost.Bash})
	h.JoinDirectory("sssd")
	h.Sh("gpasswd -a dana sudo")
	script := testhost.Compile(t, declare.File("/srv/hers", "owner: dana@test"))
	check.Converges(t, h, script)
	check.Contains(t, h.Sh("stat -c %u /srv/hers"), "20100")
	check.Contains(t, h.Script(script, "coverage").Stdout, "membership  dana  in group sudo", "1 privileged membership")
}
