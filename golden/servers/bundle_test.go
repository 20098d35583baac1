package servers

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"datum/golden/check"
	"datum/golden/scenario"
	"datum/golden/testhost"
)

// carried declares a package by its file, given as NAME-VERSION.
func (m manager) carried(name, file string) string {
	return installed(name, "source: "+file+m.extension)
}

// datumOn runs datum on a folder that holds a manifest and the host's package files.
func (m manager) datumOn(t *testing.T, h *testhost.Host, manifest string, args ...string) (string, error) {
	dir := t.TempDir()
	files := map[string]string{"manifest.yaml": manifest}
	for name := range strings.FieldsSeq(h.Sh("cd " + m.files + "; ls *" + m.extension)) {
		files[name] = h.ReadFile(m.files + name)
	}
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	output, err := exec.CommandContext(t.Context(), testhost.Datum(t), append(args, dir)...).Output()
	return string(output), err
}

// bundle unpacks the manifest's bundle on the host, and returns a script that runs it.
func (m manager) bundle(t *testing.T, h *testhost.Host, manifest string) testhost.Script {
	archive, err := m.datumOn(t, h, manifest, "bundle", "-o", "-")
	if err != nil {
		t.Fatalf("bundle: %v", err)
	}
	h.Remove("/root/datum-bundle")
	check.Exit(t, h.Run(testhost.Command{Args: []string{"tar", "-xzC", "/root"}, Stdin: archive}), 0)
	return `exec sh /root/datum-bundle/run.sh "$@"`
}

func (m manager) tryBundle(t *testing.T, h *testhost.Host, c packageCase) {
	scenario.Suite[packages]{}.Try(t, h, m.bundle(t, h, c.Manifest), c)
}

func TestPackageFilesInstallWithNoSources(t *testing.T) {
	eachManager(t, func(t *testing.T, m manager) {
		m.with(t, `add tool-3.0-1`, func(t *testing.T, h *testhost.Host) {
			calls := h.Spy(m.tool)
			manifest := m.carried("app", "app-1.0-1") + m.carried("plinth", "plinth-1.0-1") + m.carried("tool", "tool-2.0-1")
			verify := packages{"app": "1.0-1", "plinth": "1.0-1", "tool": "2.0-1"}.Watch(t, h)
			script := m.bundle(t, h, manifest)
			check.Converges(t, h, script)
			verify()
			check.Settled(t, h, script, check.ExitConverged)
			if all := calls(); countWith(all, m.refresh) > 0 {
				t.Errorf("the index was refreshed: %q", all)
			}
		})
	})
}

func TestAPackageFileGetsItsDependenciesFromASource(t *testing.T) {
	eachManager(t, func(t *testing.T, m manager) {
		m.with(t, "", func(t *testing.T, h *testhost.Host) {
			m.tryBundle(t, h, packageCase{
				Manifest: m.source() + m.carried("app", "app-1.0-1") + m.carried("other", "tool-1.0-1"),
				Want:     packages{"app": "1.0-1", "plinth": "1.0-1"},
				Failed:   scenario.Fails("Package[other]", "holds tool, not other"),
			})
		})
	})
}

func TestPackageFilesInstallThoughDnfInsistsOnASourceThatIsDown(t *testing.T) {
	const given = `mkdir -p /etc/yum.repos.d; printf '[down]\nbaseurl=file:///nowhere\ngpgcheck=0\nskip_if_unavailable=0\n' >/etc/yum.repos.d/down.repo`
	dnf.with(t, given, func(t *testing.T, h *testhost.Host) {
		dnf.tryBundle(t, h, packageCase{Manifest: dnf.carried("plinth", "plinth-1.0-1"), Want: packages{"plinth": "1.0-1"}})
	})
}

func TestCompileRefusesPackageFiles(t *testing.T) {
	apt.with(t, "", func(t *testing.T, h *testhost.Host) {
		script, err := apt.datumOn(t, h, apt.carried("plinth", "plinth-1.0-1"), "compile")
		var refusal *exec.ExitError
		if !errors.As(err, &refusal) || script != "" {
			t.Fatalf("got %v and %d bytes", err, len(script))
		}
		check.Contains(t, string(refusal.Stderr), "plinth-1.0-1.deb", "datum bundle")
	})
}
