package delivery

import (
	"strings"
	"testing"

	"datum/golden/check"
	"datum/golden/testhost"
)

const signersFile = "/etc/datum/allowed-signers"

// release makes bundles of a fleet whose hosts get an account and a package.
// It returns them by name, and the allowed signers.
func release(t *testing.T) (bundles files, signers string) {
	t.Helper()
	w := workstation(t)
	for name, text := range fleet(zoe+tool, "testhost", "web-1") {
		w.WriteFile("/"+name, text, 0o644)
	}
	w.WriteFile("/tool/DEBIAN/control", "Package: tool\nVersion: 1\nArchitecture: all\nMaintainer: A <a@example.com>\nDescription: test\n", 0o644)
	w.WriteFile("/tool/usr/share/tool", "installed", 0o644)
	w.Sh(`dpkg-deb -Zgzip --build tool fleet/all/tool.deb
		for key in ours theirs; do ssh-keygen -q -t ed25519 -N '' -f $key; done
		datum bundle fleet --serial 2 --sign ours -o good
		datum bundle fleet --serial 1 --sign ours -o old
		datum bundle fleet --serial 2 --sign theirs -o foreign
		datum bundle fleet --serial 2 -o unsigned`)
	bundles = files{}
	for _, name := range []string{"good", "old", "foreign", "unsigned"} {
		bundles[name] = w.ReadFile("/" + name)
	}
	return bundles, "ann@example.com,bob@example.com " + w.ReadFile("/ours.pub")
}

// carryIn unpacks a bundle as the only one in a folder with an awkward name.
func carryIn(h *testhost.Host, bundle string) {
	h.Remove("/media/a [b]")
	h.WriteFile("/media/a [b]/bundle.tar.gz", bundle, 0o644)
	h.Sh("cd /media/a*; tar -xzf bundle.tar.gz")
}

func inBundle(text string) testhost.Command { return shell("cd /media/a*/datum-bundle; " + text) }

func TestBundleConvergesAndRefusesAnOlderOne(t *testing.T) {
	bundles, signers := release(t)
	testhost.DebianMatrix(t, func(t *testing.T, h *testhost.Host) {
		h.WriteFile(signersFile, signers, 0o644)
		carryIn(h, bundles["good"])
		h.Remove("/usr/local/bin/tar") // dpkg cannot work with BusyBox's
		plan := check.Unchanging(t, h, inBundle("cd ..; PATH=/missing /bin/sh datum-bundle/run.sh plan --host web-1 --json"))
		check.Exit(t, plan, check.ExitDrifted)
		if report := plan.Report(t); report.Host != "web-1" || report.Mode != "plan" {
			t.Errorf("ran %s for %s", report.Mode, report.Host)
		}
		check.Exit(t, h.Run(inBundle("sh run.sh")), check.ExitConverged)
		h.Sh("id zoe; test -f /usr/share/tool; userdel zoe")

		carryIn(h, bundles["old"])
		old := check.Unchanging(t, h, inBundle("sh run.sh"))
		check.Exit(t, old, check.ExitFailed)
		check.Contains(t, old.Stderr, "serial 1")
	})
}

func TestBundleIsRefusedBeforeAnythingChanges(t *testing.T) {
	bundles, signers := release(t)
	const (
		change = "echo >>hosts/testhost.sh"
		resum  = "sha256sum hosts/* packages/* README run.sh >SHA256SUMS"
		trust  = "rm " + signersFile + "; "
	)
	cases := []struct {
		name, bundle, damage, args, says string
	}{
		{"changed script", "good", change, "--force", "hosts/testhost.sh: FAILED"},
		{"changed package", "good", "for f in packages/*; do echo >>$f; done", "", ".deb: FAILED"},
		{"changed without signers", "unsigned", trust + change, "", "damaged"},
		{"missing package", "good", "rm packages/*", "", "damaged"},
		{"missing sums", "good", "rm SHA256SUMS", "", "SHA256SUMS is missing"},
		{"empty sums", "unsigned", trust + ": >SHA256SUMS", "", "SHA256SUMS"},
		{"new sums", "good", change + "; " + resum, "", "signature does not match"},
		{"unknown signer", "foreign", ":", "--force", "signer is not in"},
		{"key for another purpose", "good", `sed -i 's/ / namespaces="git" /' ` + signersFile, "", "sign"},
		{"unsigned", "unsigned", ":", "", "not signed"},
		{"no signer at all", "good", ": >" + signersFile, "", "signer is not in"},
		{"signers behind a dead link", "unsigned", "ln -sf /missing " + signersFile, "", "cannot read"},
		{"unknown host", "good", ":", "--host db-1", "no script for db-1"},
		{"unlisted script", "good", "cp hosts/web-1.sh hosts/db-1.sh", "--host=db-1", "does not list hosts/db-1.sh"},
		{"unlisted script for any host", "good", "cp hosts/web-1.sh hosts/@any.sh", "--host db-1", "does not list hosts/@any.sh"},
		{"unlisted package", "unsigned", trust + "sed -i /packages/d SHA256SUMS", "", "does not list packages/"},
		{"run.sh cut short", "good", "truncate -s $(($(wc -c <run.sh) - 7)) run.sh", "plan", "run.sh"},
	}
	testhost.DebianMatrix(t, func(t *testing.T, h *testhost.Host) {
		for _, c := range cases {
			h.Remove(signersFile)
			h.WriteFile(signersFile, signers, 0o644)
			carryIn(h, bundles[c.bundle])
			check.Exit(t, h.Run(inBundle(c.damage)), 0)
			result := check.Unchanging(t, h, inBundle("sh run.sh "+c.args))
			if result.Exit != check.ExitFailed || !strings.Contains(result.Stderr, c.says) {
				t.Errorf("%s: want a refusal with %q, got %v", c.name, c.says, result)
			}
		}
		carryIn(h, bundles["good"])
		for _, args := range []string{"run.sh --host", "run.sh --host ../run", "run.sh frobnicate", "<run.sh"} {
			check.Exit(t, check.Unchanging(t, h, inBundle("sh "+args)), check.ExitUsage)
		}
		h.Uninstall("ssh-keygen")
		check.Contains(t, check.Unchanging(t, h, inBundle("sh run.sh")).Stderr, "lacks: ssh-keygen")
	})
}

func TestAnyLineOfTheSignersMayAllowTheKey(t *testing.T) {
	bundles, signers := release(t)
	_, key, _ := strings.Cut(signers, " ")
	testhost.DebianMatrix(t, func(t *testing.T, h *testhost.Host) {
		carryIn(h, bundles["good"])
		for _, lines := range []string{
			`ann namespaces="git" ` + key + `release namespaces="datum" ` + strings.TrimSpace(key),
			"# ours\n" + `"Release Team" ` + key,
			"!guest@example.com,*@example.com " + key,
		} {
			h.WriteFile(signersFile, lines, 0o644)
			if result := h.Run(inBundle("sh run.sh plan")); result.Exit != check.ExitDrifted || result.Stderr != "" {
				t.Errorf("with the signers %q: %v", lines, result)
			}
		}
	})
}

func TestScriptIsPickedByHostName(t *testing.T) {
	named := newDesk(t, fleet(zoe, "web-1", "web-1.example.org")).bundle()
	unnamed := newDesk(t, files{"fleet/m.yaml": zoe}).bundle()
	testhost.Matrix(t, func(t *testing.T, h *testhost.Host) {
		carryIn(h, named)
		check.Contains(t, check.Unchanging(t, h, inBundle("sh run.sh")).Stderr, "no script for testhost")
		for machine, want := range map[string]string{"web-1.example.org": "web-1.example.org", "web-1.example.com": "web-1"} {
			h.Must("hostname", machine)
			if got := h.Run(inBundle("sh run.sh plan --json")).Report(t).Host; got != want {
				t.Errorf("%s ran the script for %s", machine, got)
			}
		}
		carryIn(h, unnamed)
		check.Exit(t, h.Run(inBundle("sh run.sh; id zoe")), check.ExitConverged)
	})
}

func TestAirGappedGuide(t *testing.T) {
	steps := blocks(t, "air-gapped.md", "sh", 7)
	makeKey, trustKey, build, verify, plan, apply, addSecret := steps[0], steps[1], steps[2], steps[3], steps[4], steps[5], steps[6]
	w := workstation(t)
	w.WriteFile("/docs/examples/fleet/roles/web/password.yaml",
		"{datum: v1alpha1, type: User, name: alice, desired: {passwordRef: alice-password}}", 0o644)
	w.Sh(makeKey + build)
	carried := files{"/allowed-signers": w.ReadFile("/allowed-signers"), "/bundle.tar.gz": w.ReadFile("/bundle.tar.gz"), "/alice-password": hash}
	testhost.DebianMatrix(t, func(t *testing.T, h *testhost.Host) {
		for name, content := range carried {
			h.WriteFile(name, content, 0o600)
		}
		h.Must("hostname", "web-1")
		check.Contains(t, h.Sh(trustKey+addSecret+verify), `Good "datum" signature for release`, "run.sh: OK")
		check.Exit(t, check.Unchanging(t, h, shell("cd datum-bundle; "+plan)), check.ExitDrifted)
		h.Sh("cd datum-bundle; " + apply)
		report := testhost.Result{Stdout: h.ReadFile("/report.json")}.Report(t)
		if report.State != testhost.Converged {
			t.Errorf("the report says %s", report.State)
		}
		check.Contains(t, h.ReadFile("/datum-bundle/hosts/web-1.sh"), report.Manifest)
		check.Contains(t, h.ReadFile("/etc/shadow"), "alice:"+hash)
	})
}
