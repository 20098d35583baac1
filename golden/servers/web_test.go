package servers

import (
	_ "embed"
	"strings"
	"testing"

	"datum/golden/check"
	"datum/golden/declare"
	"datum/golden/scenario"
	"datum/golden/testhost"
)

//go:embed testdata/repack-nginx.sh
var repackNginx testhost.Script

const (
	fragment = "/etc/nginx/conf.d/site.conf"
	fetch    = `busybox wget -qO- http://127.0.0.1:8080/`
)

func site(answer string) string { return "server { listen 8080; return 200 " + answer + "; }\n" }

func webServer(content string) string {
	return running("nginx") + on("reload", "File[site.conf]", "Directory[conf.d]") +
		textFile(fragment, content, "validate: nginx") + declare.Directory("/etc/nginx/conf.d", `reclaim: ["*.conf"]`) +
		declare.User("deploy", "groups: [www-data]") + installed("nginx") +
		repository("web", `url: "file:/srv/nginx", suite: ./, unsigned: true`)
}

// awaitAnswer allows for the old workers, which answer until a reload is through.
func awaitAnswer(h *testhost.Host, answer string) {
	h.Sh(`for _ in $(seq 200); do [ "$(` + fetch + `)" != ` + answer + ` ] || exit 0; sleep 0.1; done; exit 1`)
}

func TestAWebServerFromFirstRunToRemoval(t *testing.T) {
	onEach(t, bootPlatforms, func(t *testing.T, p testhost.Platform) {
		h := boot(t, p)
		addSources(t, h)
		check.Exit(t, h.Script(repackNginx), 0)
		first := testhost.Compile(t, webServer(site("one")))
		check.Exit(t, check.Unchanging(t, h, h.ScriptCommand(first, "plan")), check.ExitDrifted)
		check.Converges(t, h, first)
		awaitAnswer(h, "one")
		check.Settled(t, h, first, check.ExitConverged)

		master := strings.TrimSpace(h.Must("systemctl", "show", "-P", "MainPID", "nginx"))
		calls := h.Spy("systemctl")
		expectReloads := func(c serviceCase, want int, answer string) {
			t.Helper()
			systemd.try(t, h, c)
			if all := calls(); countWith(all, "reload-or-restart") != want {
				t.Errorf("want %d reloads, got %q", want, all)
			}
			awaitAnswer(h, answer)
			expect(t, h, "systemctl show -P MainPID nginx; ls -A /etc/nginx/conf.d", master+" site.conf")
		}
		h.WriteFile("/etc/nginx/conf.d/stray.conf", "# left by hand\n", 0o644)
		expectReloads(serviceCase{Manifest: webServer(site("two"))}, 1, "two")
		expectReloads(serviceCase{
			Manifest: webServer("nonsense;\n"), Unforeseen: true,
			Failed: scenario.Fails("File[site.conf]", "nonsense"), Blocked: []string{"Service[nginx]", "Directory[conf.d]"},
		}, 0, "two")
		expectReloads(serviceCase{Manifest: webServer(site("two"))}, 0, "two")

		check.Converges(t, h, testhost.Compile(t, declare.User("deploy")))
		awaitAnswer(h, "two")
		check.Converges(t, h, testhost.Compile(t, removed("nginx")+service("nginx", "stopped", false)))
		expect(t, h, "ls /usr/sbin/nginx "+fragment+" 2>/dev/null || :", fragment)
	})
}

func TestAnUncheckedFragmentIsRolledBackByTheNextRun(t *testing.T) {
	t.Parallel()
	for name, old := range map[string]string{"a changed one": site("old"), "a new one": ""} {
		t.Run(name, func(t *testing.T) {
			onEach(t, bootPlatforms, func(t *testing.T, p testhost.Platform) {
				h := testhost.New(t, p)
				if old != "" {
					h.WriteFile(fragment, old, 0o640)
				}
				const look = `cd /etc/nginx/conf.d; ls -A | xargs -r stat -c '%n %a %i %h %s'`
				verify := watchListing(t, h, look, nil)
				script := testhost.Compile(t, textFile(fragment, "nonsense;\n", "validate: nginx"))
				cutShortIf(t, h, script, "nginx", "grep -qs nonsense "+fragment)
				expect(t, h, "cat "+fragment, "nonsense;")
				plan := check.Unchanging(t, h, h.ScriptCommand(script, "plan"))
				check.Exit(t, plan, check.ExitDrifted)
				check.Contains(t, plan.String(), "unchecked")
				check.Converges(t, h, testhost.Compile(t, declare.File("/srv/unrelated")))
				verify()

				cutShortIf(t, h, script, "nginx", "grep -qs nonsense "+fragment)
				check.Exit(t, h.Script(script), check.ExitFailed)
				verify()
			})
		})
	}
}

func TestABrokenStrayHoldsUpNeitherAFragmentNorItsOwnReclaim(t *testing.T) {
	manifest := textFile(fragment, site("new"), "validate: nginx") + declare.Directory("/etc/nginx/conf.d", `reclaim: ["*.conf"]`)
	testhost.EachForm(t, func(t *testing.T, form testhost.Form) {
		h := testhost.New(t, bootPlatforms[0])
		h.WriteFile("/etc/nginx/conf.d/broken.conf", "nonsense;\n", 0o644)
		check.Converges(t, h, form(testhost.Compile(t, manifest), t))
		expect(t, h, "nginx -t -q; ls /etc/nginx/conf.d", "site.conf")
	})
}
