package delivery

import (
	"strings"
	"testing"

	"datum/golden/check"
	"datum/golden/declare"
	"datum/golden/testhost"
)

const (
	outputLog = "/var/log/cloud-init-output.log"
	// awkward has what MIME, Jinja, YAML and the shell would each take for their own.
	awkward = "MIME-Version: 1.0\n\tZoë 雪 {{ v1.x }} {% if %} ${#x} 'a\" \\n \n\n---\n"
	hash    = "$6$salt$IxDD3jeSOb5eB1CX5LBsqZFVkJdido3OUILO5Ifz5iwMuTS4XMS130MTSuDDl3aCI6WouIL9AjRbLCelDCy.g."
)

var zoe = declare.User("zoe", "uid: 2001", "comment: Zoë", "shell: /bin/bash")

func userData(t *testing.T, host, manifest, own string, flags ...string) string {
	t.Helper()
	content := fleet(manifest, host)
	if own != "" {
		content["own.yaml"] = own
		flags = append(flags, "--with", "own.yaml")
	}
	return newDesk(t, content).datum(0, append([]string{"cloud-init", "fleet"}, flags...)...).Stdout
}

// hasStatus fails unless cloud-init has ended as "done" or as "error".
func hasStatus(t *testing.T, m *testhost.Machine, want string) {
	t.Helper()
	got := m.Run(shell("cloud-init status --long"))
	if !strings.Contains(got.Stdout, "status: "+want+"\n") || want == "done" && got.Exit != 0 {
		t.Fatalf("want status %s, got %v\n%s", want, got, m.Sh("grep -v -e ci-info -e '^[<|+]' "+outputLog))
	}
}

func bootWith(t *testing.T, m *testhost.Machine, instance, userData, wantStatus string) {
	t.Helper()
	m.PowerOff()
	m.Seed(instance, userData)
	m.Boot()
	hasStatus(t, m, wantStatus)
}

func reboot(t *testing.T, m *testhost.Machine) {
	t.Helper()
	m.Reboot()
	hasStatus(t, m, "done")
}

func TestFirstBootConverges(t *testing.T) {
	own := `#cloud-config
write_files:
  - {path: /etc/own, content: "Zoë", permissions: "0640"}
runcmd:
  - cd /tmp
  - [sh, -c, 'umask 077; mkdir -p /etc/datum/secrets; echo "$0" >/etc/datum/secrets/ann', '` + hash + `']
`
	jinja := "## template: jinja\n" + own + `{% if v1.instance_id == "first" %}
  - echo {{ v1.instance_id }} >>/etc/own
{% else %}
  - echo wrong >>/etc/own
{% endif -%}
`
	for name, c := range map[string]struct {
		own, wantOwn string
		flags        []string
	}{
		"plain":      {},
		"gzip":       {flags: []string{"--gzip"}},
		"with":       {own, "Zoë", nil},
		"with gzip":  {own, "Zoë", []string{"--gzip"}},
		"jinja gzip": {jinja, "Zoëfirst\n", []string{"--gzip"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			manifest := zoe + declare.File("/etc/awkward", declare.Text("content", awkward))
			if c.own != "" {
				manifest += declare.User("ann", "passwordRef: ann")
			}
			data := userData(t, "web-1", manifest, c.own, c.flags...)
			testhost.EachMachine(t, func(t *testing.T, m *testhost.Machine) {
				bootWith(t, m, "first", data, "done")
				check.Contains(t, m.ReadFile("/etc/passwd"), ":Zoë:")
				if got := m.ReadFile("/etc/awkward"); got != awkward {
					t.Errorf("the content became %q", got)
				}
				if mode := m.Stat(check.StateDir).Mode.Perm(); mode != 0o700 {
					t.Errorf("the state folder has mode %o", mode)
				}
				m.Sh("cloud-init schema --config-file /var/lib/cloud/instance/cloud-config.txt")
				if c.own != "" {
					check.Contains(t, m.ReadFile("/etc/own"), c.wantOwn)
					check.Contains(t, m.ReadFile("/etc/shadow"), "ann:"+hash+":")
					check.Secrets{hash}.NotIn(t, "the log", m.ReadFile(outputLog))
				}
			})
		})
	}
}

func TestFailureShowsAndIsRetriedUntilItConverges(t *testing.T) {
	t.Parallel()
	data := userData(t, "web-1", zoe+declare.User("ci", "groups: [builders]"), "")
	testhost.EachMachine(t, func(t *testing.T, m *testhost.Machine) {
		bootWith(t, m, "first", data, "error")
		check.Contains(t, m.ReadFile(outputLog), "User[ci]", "builders does not exist")
		m.Sh("id zoe; groupadd builders")
		reboot(t, m)
		m.Sh("id ci; usermod --shell /bin/sh zoe")
		reboot(t, m)
		check.Contains(t, m.Sh("getent passwd zoe"), ":/bin/sh\n")
	})
}

func TestDriftThatStaysIsAnError(t *testing.T) {
	t.Parallel()
	m := testhost.NewMachine(t, testhost.BootPlatforms()[0])
	m.Sh("useradd --uid 3001 zoe")
	bootWith(t, m, "first", userData(t, "web-1", zoe, ""), "error")
	check.Contains(t, m.ReadFile(outputLog), "3001 -> 2001")
}

func TestPerBootCorrectsDriftUntilAnotherManifest(t *testing.T) {
	t.Parallel()
	data := userData(t, "web-1", zoe, "", "--per-boot", "--gzip")
	newer := testhost.Script(newDesk(t, fleet(declare.AbsentUser("zoe"), "web-1")).datum(0, "compile", "fleet").Stdout)
	testhost.EachMachine(t, func(t *testing.T, m *testhost.Machine) {
		bootWith(t, m, "first", data, "done")
		if runs := strings.Count(m.ReadFile(outputLog), "converged: "); runs != 1 {
			t.Errorf("the first boot ran the script %d times", runs)
		}
		m.Sh("usermod --shell /bin/sh zoe")
		reboot(t, m)
		check.Contains(t, m.Sh("getent passwd zoe"), ":/bin/bash\n")
		check.Converges(t, m.Host, newer)
		reboot(t, m)
		lacksZoe(t, m.Host)
	})
}

func TestImageTakesNewUserData(t *testing.T) {
	t.Parallel()
	old := userData(t, "web-1", zoe, "", "--per-boot")
	other := userData(t, "db-1", declare.User("dba"), "")
	testhost.EachMachine(t, func(t *testing.T, m *testhost.Machine) {
		bootWith(t, m, "first", old, "done")
		m.Sh("userdel zoe")
		bootWith(t, m, "without-datum", "#cloud-config\n{}\n", "done")
		reboot(t, m)
		lacksZoe(t, m.Host)
		bootWith(t, m, "other-host", other, "done")
		reboot(t, m)
		m.Sh("id dba")
		lacksZoe(t, m.Host)
		check.Contains(t, m.ReadFile(check.StateDir+"/applied"), " db-1\n")
	})
}

func TestFirstBootThatWasCutShortIsFinished(t *testing.T) {
	t.Parallel()
	data := userData(t, "web-1", zoe, "")
	testhost.EachMachine(t, func(t *testing.T, m *testhost.Machine) {
		unwrap := m.Wrap("useradd", `case "$*" in *zoe*) touch /reached; sleep 600 ;; esac; exec "$real" "$@"`)
		m.Seed("first", data)
		m.PowerOn()
		m.Await("useradd", func() bool { return m.Exists("/reached") })
		m.PowerCut()
		lacksZoe(t, m.Host)
		unwrap()
		reboot(t, m)
		m.Sh("id zoe")
	})
}

func TestUnitThatWaitsForCloudInitDoesNotHangTheBoot(t *testing.T) {
	t.Parallel()
	data := userData(t, "web-1", declare.Resource("Service", "late", "running", "enabled: true"), "")
	testhost.EachMachine(t, func(t *testing.T, m *testhost.Machine) {
		m.WriteFile("/etc/systemd/system/late.service",
			"[Unit]\nAfter=cloud-final.service\n[Service]\nExecStart=sleep infinity\n[Install]\nWantedBy=cloud-init.target\n", 0o644)
		m.Seed("first", data)
		m.Boot()
		check.Contains(t, m.ReadFile(outputLog), "Service[late]")
		m.Sh("systemctl is-active late; systemctl is-enabled late")
	})
}

func TestCloudInitGuide(t *testing.T) {
	t.Parallel()
	steps := blocks(t, "cloud-init.md", "sh", 4)
	m := testhost.NewMachine(t, testhost.BootPlatforms()[0])
	install(t, m.Host)
	check.Contains(t, m.Sh(steps[0]), "Valid")
	bootWith(t, m, "first", m.ReadFile("/user-data.yaml"), "done")
	check.Contains(t, m.Sh(steps[1]), "User[alice]", "converged: ")

	m.WriteFile("/docs/examples/fleet/hosts/web-pool.yaml", blocks(t, "cloud-init.md", "yaml", 1)[0], 0o644)
	m.Sh(steps[3])
	bootWith(t, m, "pooled", m.Sh("base64 -d web-pool.b64"), "done")
	check.Contains(t, m.ReadFile(check.StateDir+"/applied"), " web-pool\n")
}
