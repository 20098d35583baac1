package servers

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"datum/golden/check"
	"datum/golden/declare"
	"datum/golden/testhost"
)

func TestOtherManagersAndInitsAreSkipped(t *testing.T) {
	manifest := apt.source() + installed("tool") + running("ssh") +
		declare.File("/srv/needy") + declare.Requires("Package[tool]") + declare.File("/srv/free")
	reasons := map[string]string{
		"Repository[local]": "neither apt nor dnf", "Package[tool]": "neither apt nor dnf",
		"Service[ssh]": "systemd is not running", "File[needy]": "needs Package[tool]",
	}
	onEach(t, plainPlatforms, func(t *testing.T, p testhost.Platform) {
		h := testhost.New(t, p)
		h.Uninstall("apt-get")
		result := check.Unchanging(t, h, h.ScriptCommand(testhost.Compile(t, manifest), "--json"), check.StateDir, check.LastRun, "/srv/free", check.StateDir+"/stage", check.StateDir+"/applied")
		check.Exit(t, result, check.ExitDrifted)
		for ref, reason := range reasons {
			got := result.Report(t).Resource(t, ref)
			check.Contains(t, string(got.State)+": "+got.Message, "skipped: ", reason)
		}
		expect(t, h, "ls /srv", "free")
	})
}

// A running systemd and a writable kernel are within reach, and the boot then uses what was built.
func TestImageStartsNothingAndLeavesTheKernel(t *testing.T) { testhost.EachForm(t, buildImage) }

func buildImage(t *testing.T, form testhost.Form) {
	manifest := apt.source() + installed("eager") + setting(ttl, "77") + setting("net.ipv4.from_a_module", "1") +
		textFile(unitFolder+"a.service", recordingUnit+installSection) + running("a") + on("restart", "File[a.service]") +
		service("eager", "stopped", false) + service("missing", "stopped", false)
	onEach(t, bootPlatforms, func(t *testing.T, p testhost.Platform) {
		m := testhost.NewMachine(t, p)
		addSources(t, m.Host)
		m.Sh(systemd.prelude + "unit eager; systemctl enable eager")
		script := testhost.Compile(t, manifest)
		if p.Shell == testhost.Dash {
			m.Boot()
		}
		untouched := []func(){events{}.Watch(t, m.Host), settings{}.Watch(t, m.Host)}
		check.Exit(t, check.Unchanging(t, m.Host, m.ScriptCommand(script, "plan", "--image")), check.ExitDrifted)
		check.Exit(t, m.Script(form(script, t), "--image"), check.ExitConverged)
		check.Exit(t, check.Unchanging(t, m.Host, m.ScriptCommand(script, "--image"), check.LastRun), check.ExitConverged)
		for _, verify := range untouched {
			verify()
		}
		expect(t, m.Host, "ls /usr/sbin/policy-rc.d* /var/lib/datum/owed.* 2>/dev/null || :", "")
		m.Reboot()
		m.Sh(systemd.prelude + "is a active enabled; is eager inactive disabled")
		expect(t, m.Host, "cat /proc/sys/net/ipv4/ip_default_ttl", "77")
	})
}

func TestProcessesDoNotGrowWithPackagesAndServices(t *testing.T) {
	systemd.with(t, `unit pool@; systemctl enable --now $(seq 20 | sed s/^/pool@/)`, func(t *testing.T, h *testhost.Host) {
		present := strings.Fields(h.Must("dpkg-query", "-W", "-f", "${Package} "))
		processes := func(packages, services int) int {
			var manifest strings.Builder
			for _, name := range present[:packages] {
				manifest.WriteString(installed(name))
			}
			for i := range services {
				manifest.WriteString(running(fmt.Sprint("pool@", i+1)))
			}
			script := testhost.Compile(t, manifest.String())
			check.Converges(t, h, script)
			trace := h.Trace(h.ScriptCommand(script))
			check.Exit(t, trace.Result, check.ExitConverged)
			return trace.Forks
		}
		if few, many := processes(2, 2), processes(200, 20); many > few || few == 0 {
			t.Errorf("%d processes for 200 packages and 20 services, and %d for 2 and 2", many, few)
		}
	})
}

func TestAFirstBootScriptForOnePackageManager(t *testing.T) {
	t.Parallel()
	manifest := filepath.Join(t.TempDir(), "tool.yaml")
	if err := os.WriteFile(manifest, []byte(installed("tool")), 0o600); err != nil {
		t.Fatal(err)
	}
	script := testhost.CompilePath(t, manifest, "--first-boot", "--package-manager", "dnf")
	verify := exec.Command(testhost.Datum(t), "verify", "-", manifest)
	verify.Stdin = strings.NewReader(string(script))
	if output, err := verify.CombinedOutput(); err != nil {
		t.Errorf("verify: %v: %s", err, output)
	}
	result := testhost.New(t, testhost.Platform{System: testhost.Trixie, Shell: testhost.Dash}).Script(script)
	check.Exit(t, result, check.ExitDrifted)
	check.Contains(t, result.Stdout, "this host has no dnf")
}
