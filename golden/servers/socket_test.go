package servers

import (
	"testing"

	"datum/golden/check"
	"datum/golden/declare"
	"datum/golden/scenario"
	"datum/golden/testhost"
)

func socketUnit(port string) string {
	return "[Socket]\nListenStream=127.0.0.1:" + port + "\n[Install]\nWantedBy=sockets.target\n"
}

// withSocket gives the host the units web and web.socket, both off.
var withSocket = `unit web; printf '` + socketUnit("8001") + `' >` + unitFolder + "web.socket\n"

func listens(hexPort string) string { return "grep -i ':" + hexPort + " 0*:0000 0A' /proc/net/tcp*" }

func TestSockets(t *testing.T) {
	both := running("web") + running("web.socket")
	systemd.run(t, []serviceCase{{
		Name: "both start", Given: withSocket, Manifest: both, Want: events{"web": "start"}, Then: listens("1F41"),
	}, {
		Name: "the socket starts beside a running service", Given: withSocket + "systemctl enable --now web",
		Manifest: both, Want: events{"web": "start"}, Then: "is web active enabled; " + listens("1F41"),
	}, {
		Name: "a new port listens", Given: withSocket + "systemctl enable --now web.socket; systemctl enable --now web",
		Manifest: both + textFile(unitFolder+"web.socket", socketUnit("8002")),
		Want:     events{"web": "start"}, Then: "is web active enabled; " + listens("1F42"),
	}})
}

func TestAStoppedServiceNamesItsLiveSocket(t *testing.T) {
	systemd.withEither(t, withSocket+"systemctl start web.socket", func(t *testing.T, h *testhost.Host, form testhost.Form) {
		check.Contains(t, h.Script(form(testhost.Compile(t, service("web", "stopped", false)), t)).Stdout, "web.socket is active")
	})
}

func TestSshdsPort(t *testing.T) {
	const given = "systemctl enable --now ssh.socket"
	port := textFile("/etc/ssh/sshd_config.d/port.conf", "Port 2222\n", "validate: sshd") + service("ssh", "running", false) + on("restart", "File[port.conf]")
	systemd.run(t, []serviceCase{
		{Name: "with the socket stopped", Given: given, Manifest: port + service("ssh.socket", "stopped", false), Then: listens("08AE")},
		{Name: "with the socket on", Given: given, Manifest: port, Drifted: []string{"File[port.conf]"}},
	})
}

func TestUnitsWhoseFilesChange(t *testing.T) {
	systemd.run(t, []serviceCase{{
		Name: "the link of a unit that is removed goes", Given: "up a",
		Manifest: declare.Absent("File", unitFolder+"a.service") + service("a", "stopped", false),
		Then:     "! ls " + unitFolder + "*.wants/a.service",
	}, {
		Name: "a mask is removed", Given: "unit a; mv " + unitFolder + "a.service /lib/systemd/system; systemctl mask a",
		Manifest: declare.Absent("Symlink", unitFolder+"a.service") + running("a"), Want: events{"a": "start"},
	}, {
		Name: "a mask comes", Given: "unit a; mv " + unitFolder + "a.service /lib/systemd/system",
		Manifest: declare.Symlink(unitFolder+"a.service", "/dev/null") + running("a") + textFile(unitFolder+"b.service", recordingUnit),
		Failed:   scenario.Fails("Service[a]", "masked"),
	}, {
		Name: "drop-ins for a whole kind of unit are checked", Given: "cd " + unitFolder + "; mkdir service.d timer.d user-.slice.d",
		Manifest: textFile(unitFolder+"service.d/a.conf", "[Service]\nNice=1\n", "validate: systemd-unit") +
			textFile(unitFolder+"timer.d/b.conf", "[Timer]\nAccuracySec=1\n", "validate: systemd-unit") +
			textFile(unitFolder+"user-.slice.d/c.conf", "[Slice]\nTasksMax=99\n", "validate: systemd-unit") +
			textFile(unitFolder+"service.d/d.conf", "[Service]\nNonsense=1\n", "validate: systemd-unit"),
		Failed: scenario.Fails("File[d.conf]", "Nonsense"), Unforeseen: true,
	}})
}

func TestAUnitThatCannotReloadReportsARestart(t *testing.T) {
	systemd.with(t, "up a ExecReload=", func(t *testing.T, h *testhost.Host) {
		script := testhost.Compile(t, textFile("/srv/x", "x")+running("a")+on("reload", "File[x]"))
		for _, mode := range []string{"plan", "apply"} {
			check.Contains(t, h.Script(script, mode).Stdout, "  restart  (none) -> for File[x]")
		}
	})
}

func TestASettingThatCannotBeKeptSaysWhy(t *testing.T) {
	kernel.with(t, "", func(t *testing.T, h *testhost.Host) {
		script := testhost.Compile(t, setting("net.ipv4.ip_local_reserved_ports", "11211,10050,10051")+setting("net.ipv4.route.flush", "1"))
		check.Contains(t, h.Script(script).Stdout, "has it as 10050-10051,11211", "cannot be read")
	})
}
