package servers

import (
	"testing"

	"datum/golden/check"
	"datum/golden/declare"
	"datum/golden/testhost"
)

func TestAPinIsWrittenBeforeItsPackage(t *testing.T) {
	apt.run(t, []packageCase{{
		Name:     "the older version is installed",
		Manifest: apt.source() + installed("tool") + textFile("/etc/apt/preferences.d/tool", "Package: tool\nPin: version 1.*\nPin-Priority: 900\n"),
		Want:     packages{"tool": "1.0-1"},
	}})
}

func TestAnAbsentGroupMayRequireItsUser(t *testing.T) {
	script := testhost.Compile(t, declare.AbsentGroup("crew")+declare.Requires("User[bob]")+declare.AbsentUser("bob"))
	apt.withEither(t, "groupadd crew; useradd -g crew bob", func(t *testing.T, h *testhost.Host, form testhost.Form) {
		check.Exit(t, h.Script(form(script, t)), check.ExitConverged)
		h.Sh("! getent passwd bob && ! getent group crew")
	})
}

func TestASocketStartsBeforeItsServiceAndStopsGoFirst(t *testing.T) {
	t.Parallel()
	unit := func(name, state string) string { return declare.Resource("Service", name, state, "enabled: false") }
	script := testhost.Compile(t, unit("web", "running")+unit("web.socket", "running")+unit("worn.socket", "stopped"))
	m := testhost.NewMachine(t, testhost.BootPlatforms()[0])
	for _, name := range []string{"web", "worn"} {
		m.WriteFile("/etc/systemd/system/"+name+".socket", "[Socket]\nListenStream=127.0.0.1:8099\n", 0o644)
		m.WriteFile("/etc/systemd/system/"+name+".service", "[Service]\nExecStart=sleep infinity\n", 0o644)
	}
	m.Boot()
	m.Sh("systemctl start worn.socket")
	check.Exit(t, m.Script(script), check.ExitConverged)
	expect(t, m.Host, "systemctl is-active web web.socket worn.socket", "active active inactive")
}
