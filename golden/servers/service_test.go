package servers

import (
	"testing"

	"datum/golden/check"
	"datum/golden/declare"
	"datum/golden/scenario"
	"datum/golden/testhost"
)

func TestServices(t *testing.T) {
	systemd.run(t, []serviceCase{{
		Name: "state and enabled are corrected apart, and other units are left alone",
		Given: `unit a; unit b; unit c; up d; up e; up other; unit pool@; up unlinked
			systemctl show unlinked >/dev/null; rm /etc/systemd/system/*.wants/unlinked.service`,
		Manifest: running("a") + service("b.service", "running", false) + service("c", "stopped", true) + service("d", "stopped", false) +
			service("e", "running", false) + running(`pool@x\x2dy`) + running("unlinked") + service("missing", "stopped", false),
		Want: events{"a": "start", "b": "start", "pool": "start"},
		Then: `is a active enabled; is b active disabled; is c inactive enabled; is d inactive disabled; is e active disabled
			is other active enabled; is 'pool@x\x2dy' active enabled; is unlinked active enabled`,
	}, {
		Name: "static units, timers and aliases converge",
		// plan cannot tell that a unit will be static before its file is there.
		Earlier: []string{textFile(unitFolder+"a.service", recordingUnit)},
		Manifest: running("a") +
			textFile(unitFolder+"b.service", recordingUnit) + service("b", "running", false) +
			textFile(unitFolder+"a.timer", "[Timer]\nOnActiveSec=1d\n"+installSection) + running("a.timer") + running("nickname"),
		Given: `unit real '[Install]' Alias=nickname.service; systemctl enable real`,
		Want:  events{"a": "start", "b": "start", "real": "start"},
		Then:  `is a active static; is b active static; is a.timer active enabled; is real active enabled`,
	}, {
		Name: "missing and masked units fail", Given: `systemctl mask hidden quiet`,
		Manifest: running("missing") + running("hidden") + service("quiet", "stopped", false) + running("after") + declare.Requires("Service[hidden]"),
		Failed:   scenario.Failures{"Service[missing]": {"no unit missing.service"}, "Service[hidden]": {"masked"}},
		Blocked:  []string{"Service[after]"}, Then: `is hidden inactive masked`,
	}, {
		Name: "one that dies at once fails, even if systemd keeps restarting it",
		Given: `dying() { unit "$@" ExecStartPre= ExecStart= ExecStart=/bin/false; }; dying dies; dying loops Restart=always
			dying slowly Restart=always RestartSec=0; printf '[Service]\nExecStartPre=/bin/sleep 0.7\n' >>/etc/systemd/system/slowly.service`,
		Manifest: running("dies") + running("loops") + running("slowly"),
		Failed:   scenario.Failures{"Service[dies]": {"did not stay running"}, "Service[loops]": nil, "Service[slowly]": nil}, Unforeseen: true,
	}, {
		Name: "changes restart or reload once, and never start what is stopped", Given: `up a; up b; up both; up calm; unit new; unit off; up last; touch /srv/same`,
		Manifest: textFile("/srv/x", "x") + textFile("/srv/y", "y") + declare.File("/srv/same") +
			running("a") + on("restart", "File[x]", "File[y]") + running("b") + on("reload", "File[x]", "File[y]") +
			running("both") + on("restart", "File[x]") + on("reload", "File[y]") + running("calm") + on("restart", "File[same]") +
			running("new") + on("restart", "File[x]") + service("off", "stopped", false) + on("restart", "File[x]") +
			running("last") + on("restart", "Service[a]"),
		Want: events{"a": "start", "b": "reload", "both": "start", "new": "start", "last": "start"},
	}, {
		Name: "changed units and drop-ins reach systemd, which restarts nothing unasked", Given: `up a; up b; up c; cd /etc/systemd/system; mkdir b.service.d c.service.d`,
		Manifest: textFile(unitFolder+"a.service", "[Unit]\nDescription=one\n"+recordingUnit+installSection, "validate: systemd-unit") +
			textFile(unitFolder+"b.service.d/b.conf", "[Unit]\nDescription=two\n") + textFile(unitFolder+"c.service.d/c.conf", "[Unit]\nDescription=three\n"),
		Then: `[ "$(systemctl show -P Description a b c | xargs)" = "one two three" ]`,
	}})
}

// In oddUnits, "old NAME" writes a SysV script, and "linked NAME" enables a unit from outside systemd's folders.
const oddUnits = `cd /etc/systemd/system
	old() {
		printf '%s\n' '#!/bin/sh' '### BEGIN INIT INFO' "# Provides: $1" '# Default-Start: 2 3 4 5' '# Default-Stop: 0 1 6' '### END INIT INFO' >/etc/init.d/$1
		chmod +x /etc/init.d/$1; update-rc.d $1 defaults
	}
	linked() { unit $1; mv $1.service /srv; ln -s ../../../srv/$1.service .; systemctl enable $1${2-}; }
`

func TestEveryKindOfEnablement(t *testing.T) {
	systemd.run(t, []serviceCase{{
		Name: "a SysV script is switched", Given: oddUnits + `old on; old off; update-rc.d on disable; up a; systemctl daemon-reload`,
		Manifest: service("on", "stopped", true) + service("off", "stopped", false) + running("a"),
		Then:     `is on inactive enabled; is off inactive disabled; is a active enabled`,
	}, {
		Name: "an alias stands for its unit",
		Given: oddUnits + `up real '[Install]' Alias=nickname.service
			unit pool@; ln -s pool@.service pond@.service; systemctl daemon-reload`,
		Manifest: service("nickname", "stopped", false) + running("pond@x"),
		Want:     events{"pool": "start"}, Then: `is real inactive disabled; is pool@x active enabled`,
	}, {
		Name: "a link by another name does not enable a unit, and Also alone is no switch",
		Given: oddUnits + `unit a; ln -s a.service other.service; unit b
			printf '[Service]\nExecStart=/bin/true\n[Install]\nAlso=b.service\n' >also.service; systemctl daemon-reload`,
		Manifest: service("a", "stopped", true) + service("also", "stopped", true),
		Then:     `is a inactive enabled; is also inactive indirect`,
	}, {
		Name: "a linked unit outlives being disabled", Given: oddUnits + `linked a; linked pool@ x`,
		Manifest: service("a", "running", false) + service("pool@x", "running", false),
		Want:     events{"a": "start", "pool": "start"},
		Then:     `is a active linked; is pool@x active disabled; [ $(readlink /etc/systemd/system/a.service) = ../../../srv/a.service ]`,
	}, {
		Name: "what lasts until the next boot does not count",
		Given: oddUnits + `unit a; unit b; unit c; unit d; mv c.service d.service /lib/systemd/system
			systemctl enable c; systemctl enable --runtime a b; systemctl mask --runtime c d`,
		Manifest: service("a", "stopped", true) + service("b", "stopped", false) + service("c", "stopped", false) + service("d", "stopped", false),
		Drifted:  []string{"Service[c]"}, Then: `is a inactive enabled; is b inactive enabled-runtime`,
	}, {
		Name: "links count as they are now, even beside a unit whose file has gone",
		Given: oddUnits + `up gone; up a; unit b; systemctl enable --runtime --now b; systemctl show gone a b >/dev/null
			rm gone.service *.wants/gone.service *.wants/a.service; ln -s ../b.service multi-user.target.wants`,
		Manifest: service("gone", "stopped", false) + running("a") + service("b", "running", false),
		Then:     `is a active enabled; is b active enabled-runtime`,
	}})
}

func TestALinkedUnitOutlivesAKilledRun(t *testing.T) {
	script := testhost.Compile(t, service("a", "running", false))
	systemd.with(t, oddUnits+"linked a", func(t *testing.T, h *testhost.Host) {
		for tool, arguments := range map[string]string{"systemctl": "*disable*", "ln": "*"} {
			h.Sh("systemctl enable a; systemctl stop a")
			cutShort(t, h, script, tool, arguments)
			check.Converges(t, h, script)
			expect(t, h, "systemctl is-active a; systemctl is-enabled a || :", "active linked")
		}
	})
}

func TestAUnitWhoseFileCannotBeFoundIsNotTakenAsEnabled(t *testing.T) {
	systemd.with(t, oddUnits+"unit a; ln -s a.service other.service; systemctl daemon-reload", func(t *testing.T, h *testhost.Host) {
		h.Wrap("readlink", "exit 1")
		systemd.try(t, h, serviceCase{Manifest: service("a", "stopped", true), Failed: scenario.Fails("Service[a]", "readlink")})
	})
}

func TestEnablementInAnImage(t *testing.T) {
	manifest := service("nickname", "stopped", false) + running("maker") + running("a") + service("far", "stopped", false) + running("on") + running("broken")
	onOne(t, bootPlatforms, func(t *testing.T, p testhost.Platform) {
		h := testhost.NewMachine(t, p).Host
		h.Sh(systemd.prelude + oddUnits + `unit real '[Install]' Alias=nickname.service; systemctl enable real
			unit made; mv made.service /lib/systemd/system; ln -s made.service /lib/systemd/system/maker.service
			unit a; ln -s a.service other.service; linked far; old on; update-rc.d on disable; echo '[Install' >broken.service`)
		result := h.Script(testhost.Compile(t, manifest), "--image")
		check.Exit(t, result, check.ExitFailed)
		check.Contains(t, result.Stdout+result.Stderr, "Bad message", " 1 failed")
		expect(t, h, "for u in real made a far on; do systemctl is-enabled $u || :; done", "disabled enabled enabled linked enabled")
	})
}

func TestUnitValidator(t *testing.T) {
	checked := func(name, content string) string { return textFile(unitFolder+name, content, "validate: systemd-unit") }
	systemd.run(t, []serviceCase{{
		Name: "good units, templates and drop-ins go live, and bad ones never do", Given: `up a; mkdir /etc/systemd/system/a.service.d`,
		Manifest: checked("good.service", recordingUnit) + checked("good@.service", recordingUnit) + checked("a.service.d/good.conf", "[Service]\nNice=1\n") +
			checked("a.service", recordingUnit+"Nonsense=1\n") + checked("lost.service", "[Service]\nExecStart=/nowhere\n") +
			checked("a.service.d/bad.conf", "[Service]\nExecStart=/bin/true\n") + running("a") + on("restart", "File[a.service]"),
		Failed: scenario.Failures{
			"File[a.service]": {"Nonsense"}, "File[lost.service]": {"/nowhere"}, "File[bad.conf]": {"more than one ExecStart"},
		},
		Blocked: []string{"Service[a]"}, Unforeseen: true,
		Then: `cd /etc/systemd/system; [ "$(ls -A a.service.d)" = good.conf ]; [ ! -e lost.service ]; ! grep Nonsense a.service`,
	}})
}

func TestWhatIsOwedOutlivesAKilledRun(t *testing.T) {
	unit := textFile(unitFolder+"a.service", "[Unit]\nDescription=new\n"+recordingUnit+installSection)
	manifest := unit + running("a") + on("restart", "File[a.service]")
	systemd.withEither(t, "up a", func(t *testing.T, h *testhost.Host, form testhost.Form) {
		script := form(testhost.Compile(t, manifest), t)
		cutShort(t, h, script, "systemctl", "daemon-reload")
		cutShort(t, h, script, "systemctl", "*' restart '*")
		expect(t, h, "systemctl show -P Description a", "new")
		systemd.try(t, h, serviceCase{Manifest: manifest, Want: events{"a": "start"}})
	})
}

func TestAFailedReloadIsStillOwed(t *testing.T) {
	manifest := textFile("/srv/x", "x") + running("a") + on("reload", "File[x]")
	systemd.with(t, `up a 'ExecReload=/bin/test -e /run/mended'`, func(t *testing.T, h *testhost.Host) {
		check.Exit(t, h.Script(testhost.Compile(t, manifest)), check.ExitFailed)
		h.Sh("touch /run/mended")
		systemd.try(t, h, serviceCase{Manifest: manifest, Want: events{"a": "reload"}})
	})
}

func TestAUnitThatIsStartingIsRestartedForAChange(t *testing.T) {
	const given = `unit a "ExecStartPre=/bin/sh -c 'test -e /srv/x || { touch /run/stuck; sleep 600; }'" TimeoutStartSec=20
		systemctl start --no-block a; until [ -e /run/stuck ]; do sleep 0.1; done`
	systemd.with(t, given, func(t *testing.T, h *testhost.Host) {
		systemd.try(t, h, serviceCase{Manifest: textFile("/srv/x", "x") + running("a") + on("restart", "File[x]"), Want: events{"a": "start"}})
	})
}

func TestObservingServices(t *testing.T) {
	systemd.with(t, "up a; unit b", func(t *testing.T, h *testhost.Host) {
		expectObserved(t, h, running("a")+running("b")+running("c"), map[string]map[string]any{
			"Service[a]": {"exists": true, "state": "running", "enabled": "enabled"},
			"Service[b]": {"exists": true, "state": "stopped", "enabled": "disabled"},
			"Service[c]": {"exists": false},
		})
	})
}

func TestAUnitThatComesAfterCloudInitDoesNotHangTheBoot(t *testing.T) {
	late := textFile(unitFolder+"late.service", "[Unit]\nAfter=cloud-final.service\n"+recordingUnit)
	onOne(t, bootPlatforms[:2], func(t *testing.T, p testhost.Platform) {
		m := testhost.NewMachine(t, p)
		m.Seed("first", string(testhost.Compile(t, late+running("late"))))
		m.Boot()
		m.Must("systemctl", "is-active", "late", "cloud-final")
		check.Contains(t, m.ReadFile(check.LastRun), `"mode": "apply", "state": "converged"`, "queued")
		expect(t, m.Host, "cat /run/events/late", "start")
	})
}
