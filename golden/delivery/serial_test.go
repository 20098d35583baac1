package delivery

import (
	"regexp"
	"strings"
	"testing"

	"datum/golden/check"
	"datum/golden/declare"
	"datum/golden/testhost"
)

var serialLine = regexp.MustCompile(`serial: +(\S+)`)

const commitAll = "git add -A; git -c user.name=a -c user.email=a@example.com commit -qm a; "

// serialAfter runs commands in a checkout of 2001, and tells the serial of the script that they print.
func serialAfter(t *testing.T, commands string) string {
	t.Helper()
	content := fleet(zoe+declare.File("/etc/motd", "source: motd"), "web-1")
	content["fleet/all/motd"], content["fleet/all/ann.yaml"] = "hello", declare.User("ann")
	start := `datum() { "$0" "$@"; }; export GIT_COMMITTER_DATE='1000000000 +0000'; git init -q; ` + commitAll
	printed := newDesk(t, content).run(0, "sh", "-ec", start+commands, testhost.Datum(t)).Stdout
	switch serial := serialLine.FindStringSubmatch(printed)[1]; {
	case serial == "1000000000":
		return "commit"
	case len(serial) == 10 && serial > "1700000000":
		return "now"
	default:
		return serial
	}
}

func TestDefaultSerial(t *testing.T) {
	const compile = "datum compile fleet"
	for commands, want := range map[string]string{
		compile:                          "commit",
		compile + " --first-boot":        "commit",
		compile + " --serial 7":          "7",
		compile + " --serial none":       "(none)",
		"touch fleet/all/*; " + compile:  "commit",
		"cd fleet/all; datum compile":    "commit",
		"ln -s fleet f; datum compile f": "commit",

		compile + " --all -o fleet/out; " + compile + " -o a.sh; cat a.sh":                         "commit",
		compile + " --all --serial 1 -o out; " + commitAll + compile + " --all -o out; " + compile: "commit",
		compile + " >a.sh; " + commitAll + compile + " >a.sh; cat a.sh":                            "commit",
		"datum bundle fleet -o a; datum bundle fleet -o a; tar -xzOf a":                            "commit",

		"echo >>fleet/all/motd; " + compile:                                                "now",
		"echo >>fleet/all/motd; git add -A; " + compile + " --all -o o; cat o/*":           "now",
		"rm fleet/all/ann.yaml; datum bundle fleet -o - | tar -xzO":                        "now",
		"echo motd >.gitignore; git rm -q --cached fleet/all/motd; " + commitAll + compile: "now",
		"echo '" + declare.User("new") + "' >fleet/all/new.yaml; " + compile:               "now",
		"rm -rf .git; git init -q; " + compile:                                             "now",
		"datum compile - <fleet/all/ann.yaml":                                              "(none)",
		"rm -rf .git; " + compile:                                                          "(none)",

		"datum cloud-init fleet --gzip | gunzip":            "(none)",
		"datum cloud-init fleet --serial 7 --gzip | gunzip": "7",

		"echo >>fleet/all/motd; " + compile + " -o a.sh; " + commitAll + "datum verify a.sh fleet; cat a.sh": "now",
	} {
		if got := serialAfter(t, commands); got != want {
			t.Errorf("%s: the serial is %s, want %s", commands, got, want)
		}
	}
}

func TestACheckoutWithoutGitWarns(t *testing.T) {
	d := newDesk(t, files{"m.yaml": zoe, ".git/HEAD": ""})
	result := d.run(0, "env", "PATH=/missing", testhost.Datum(t), "compile")
	check.Contains(t, result.Stderr, "warning: no serial", "give --serial")
	check.Contains(t, result.Stdout, "serial:    (none)")
	d.run(1, "env", "PATH=/missing", testhost.Datum(t), "compile", "--strict")
}

func TestUserDataIsRetriedOnAnImageWithASerial(t *testing.T) {
	t.Parallel()
	image := newDesk(t, files{"m.yaml": zoe}).datum(0, "compile", "--serial", "5").Stdout
	m := testhost.NewMachine(t, testhost.BootPlatforms()[0])
	check.Exit(t, m.Script(testhost.Script(image)), check.ExitConverged)
	bootWith(t, m, "first", userData(t, "web-1", declare.User("ci", "groups: [builders]"), ""), "error")
	m.Sh("groupadd builders")
	reboot(t, m)
	m.Sh("id ci")
	if applied := m.ReadFile(check.StateDir + "/applied"); !strings.Contains(applied, " 5 ") {
		t.Errorf("the serial is forgotten: %s", applied)
	}
}
