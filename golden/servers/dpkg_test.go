package servers

import (
	"runtime"
	"strings"
	"testing"
	"time"

	"datum/golden/check"
	"datum/golden/scenario"
	"datum/golden/testhost"
)

func TestUnfinishedPackages(t *testing.T) {
	apt.run(t, []packageCase{{
		Name: "one whose script fails is not present, and holds up no other", Given: `touch /broken`,
		Manifest: apt.source() + installed("fragile") + installed("tool"),
		Want:     packages{"fragile": "1.0-1 half-configured", "tool": "3.0-1"},
		Failed:   scenario.Fails("Package[fragile]", "fragile"), Unforeseen: true,
	}, {
		Name: "a half-configured one is finished", Given: `touch /broken; add fragile-1.0-1 || rm /broken`,
		Manifest: installed("fragile"),
		Want:     packages{"fragile": "1.0-1"},
	}, {
		Name:     "dpkg was killed with one package unpacked and another half installed",
		Given:    `touch /crash; cd /srv/sources/flat; dpkg --unpack app-1.0-1.deb crasher-1.0-1.deb || rm /crash`,
		Manifest: apt.source() + installed("crasher") + installed("tool"),
		Want:     packages{"app": "1.0-1", "plinth": "1.0-1", "crasher": "1.0-1", "tool": "3.0-1"},
	}})
}

func TestAConflictIsResolvedAfterMending(t *testing.T) {
	apt.run(t, []packageCase{{
		Name: "with a package whose dependency is missing", Given: `add tool-1.0-1; dpkg --unpack /srv/sources/flat/app-1.0-1.deb`,
		Manifest: apt.source() + installed("rival") + removed("tool"),
		Want:     packages{"app": "1.0-1", "plinth": "1.0-1", "rival": "1.0-1", "tool": ""},
	}})
}

func TestAPackageThatStartsAUnitAfterCloudInitDoesNotHangTheBoot(t *testing.T) {
	testhost.EachForm(t, bootWithLatePackage)
}

func bootWithLatePackage(t *testing.T, form testhost.Form) {
	// cloud-init itself does not start with BusyBox's nc.
	onOne(t, bootPlatforms[:2], func(t *testing.T, p testhost.Platform) {
		m := testhost.NewMachine(t, p)
		addSources(t, m.Host)
		m.WriteFile(unitFolder+"late.service", "[Unit]\nAfter=cloud-final.service\n"+recordingUnit+installSection, 0o644)
		// The wait is cut to 3 seconds, in the folder where package scripts look.
		m.Sh(`rm -f /usr/sbin/policy-rc.d; mv /usr/bin/timeout /usr/lib/timeout`)
		m.WriteFile("/usr/bin/timeout", "#!/bin/sh\n[ $1 != 90 ] || { shift; set -- 3 \"$@\"; }\nexec /usr/lib/timeout \"$@\"\n", 0o755)
		m.Seed("first", string(form(testhost.Compile(t, apt.source()+installed("late")), t)))
		m.Boot()
		m.Must("systemctl", "is-active", "late", "cloud-final")
		check.Contains(t, m.ReadFile("/var/log/cloud-init-output.log"), "\nconverged: ")
		expect(t, m.Host, "cat /run/events/late; find /var/lib/datum -name boot", "start")
	})
}

func TestPendingTriggersAreRun(t *testing.T) {
	const given = `dpkg-trigger --no-await ldconfig; dpkg --no-triggers -i /srv/sources/flat/plinth-1.0-1.deb
		dpkg -s libc-bin | grep triggers-pending`
	apt.withEither(t, given, func(t *testing.T, h *testhost.Host, form testhost.Form) {
		check.Converges(t, h, form(testhost.Compile(t, installed("libc-bin")), t))
		expect(t, h, `dpkg -s libc-bin | grep ^Status`, "Status: install ok installed")
	})
}

func TestTriggersStartNothingInAnImage(t *testing.T) {
	const given = `rm -f /usr/sbin/policy-rc.d; add watcher-1.0-1; dpkg-trigger --no-await watched; dpkg --no-triggers -i /srv/sources/flat/plinth-1.0-1.deb`
	apt.withEither(t, given, func(t *testing.T, h *testhost.Host, form testhost.Form) {
		check.Exit(t, h.Script(form(testhost.Compile(t, installed("watcher")), t), "--image"), check.ExitConverged)
		expect(t, h, "cat /answer", "101")
	})
}

func TestDebianSpellings(t *testing.T) {
	name := "native:" + runtime.GOARCH
	present := apt.source() + installed(name, `version: "1:1.0-1"`)
	apt.run(t, []packageCase{
		{Name: "installed", Manifest: present, Want: packages{"native": "1:1.0-1"}},
		{Name: "removed", Earlier: []string{present}, Manifest: removed(name), Want: packages{"native": ""}},
	})
}

func TestAHoldIsRespected(t *testing.T) {
	apt.run(t, []packageCase{{
		Name: "and named", Given: `add tool-1.0-1; apt-mark hold tool`,
		Manifest: apt.source() + installed("tool", "version: 2.0-1"),
		Failed:   scenario.Fails("Package[tool]", "Held"), Unforeseen: true,
	}})
}

func TestNothingIsAskedEvenOnATerminal(t *testing.T) {
	apt.withEither(t, "", func(t *testing.T, h *testhost.Host, form testhost.Form) {
		command := h.ScriptCommand(form(testhost.Compile(t, apt.source()+installed("asker")), t))
		command.Args = []string{"script", "-qec", strings.Join(command.Args, " "), "/dev/null"}
		command.Env = []string{"DEBIAN_FRONTEND=teletype", "TERM=xterm"}
		check.Exit(t, h.Run(command), check.ExitConverged)
		expect(t, h, "cat /answer", "not asked")
	})
}

var aptLocks = map[string]string{
	"dpkg": "/var/lib/dpkg/lock-frontend", "downloads": "/var/cache/apt/archives/lock", "index": "/var/lib/apt/lists/lock",
}

// holdLock takes a lock in the way that apt does, with F_SETLK on the whole file.
func holdLock(t *testing.T, h *testhost.Host, lock string) *testhost.Process {
	const hold = `use Fcntl; open my $lock, ">>", $ARGV[0] or die; my $whole = pack "s x254", F_WRLCK;
		fcntl $lock, F_SETLK, $whole or die; open my $sign, ">", "/run/held"; sleep`
	holder := h.Start(testhost.Command{Args: []string{"perl", "-e", hold, lock}})
	awaitFile(t, h, holder, "/run/held")
	return holder
}

// startWaiting returns once a script has found a lock in its way.
func startWaiting(t *testing.T, h *testhost.Host, script testhost.Script) *testhost.Process {
	h.Wrap("sleep", `touch /run/waiting; exec "$real" "$@"`)
	run := h.Start(h.ScriptCommand(script))
	awaitFile(t, h, run, "/run/waiting")
	return run
}

func TestLocksAreWaitedFor(t *testing.T) {
	t.Parallel()
	for name, lock := range aptLocks {
		t.Run(name, func(t *testing.T) {
			apt.withEither(t, "", func(t *testing.T, h *testhost.Host, form testhost.Form) {
				verify := packages{"plinth": "1.0-1"}.Watch(t, h)
				holder := holdLock(t, h, lock)
				run := startWaiting(t, h, form(testhost.Compile(t, apt.source()+installed("plinth")), t))
				holder.Kill()
				check.Exit(t, run.Wait(), check.ExitConverged)
				verify()
			})
		})
	}
}

func TestTheWaitForALockHasABound(t *testing.T) {
	// The clock stands still, as it does where /proc/uptime is hidden.
	const given = `echo 'DPkg::Lock::Timeout "2";' >/etc/apt/apt.conf.d/patience; echo 0.00 0 >/run/uptime; mount --bind /run/uptime /proc/uptime`
	apt.withEither(t, given, func(t *testing.T, h *testhost.Host, form testhost.Form) {
		holdLock(t, h, aptLocks["dpkg"])
		sleeps := h.Spy("sleep")
		manifest := apt.source() + installed("plinth") + installed("tool") + textFile("/srv/unrelated", "written")
		run := h.Start(h.ScriptCommand(form(testhost.Compile(t, manifest), t)))
		if !run.EndsWithin(2 * time.Minute) {
			t.Fatalf("still waiting: %v", run.Kill())
		}
		if result := run.Wait(); strings.Count(result.Stdout, "  failed: E: Could not get lock") != 2 {
			t.Errorf("both packages should name the lock: %v", result)
		}
		if waits := sleeps(); len(waits) != 1 {
			t.Errorf("the packages did not share one wait: %q", waits)
		}
		expect(t, h, "cat /srv/unrelated", "written")
	})
}
