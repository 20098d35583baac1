package servers

import (
	"os/exec"
	"strings"
	"testing"

	"datum/golden/check"
	"datum/golden/declare"
	"datum/golden/testhost"
)

// ordinaryServer is the server that docs/cloud-init.md gives the size of.
func ordinaryServer() (manifest string, people []string) {
	manifest, people = declare.People(30)
	manifest += declare.AbsentUser("builder", "authorizedKeys: []") + declare.AbsentUser("contractor", "authorizedKeys: []") +
		textFile("/etc/ssh/sshd_config.d/10-keys-only.conf", "PasswordAuthentication no\nPermitRootLogin no\n", "validate: sshd") +
		installed("nginx") + installed("tool") + installed("app") +
		textFile(fragment, site("ordinary"), "validate: nginx") + running("nginx") + on("reload", "File[site.conf]")
	for key := range strings.FieldsSeq("ip_forward tcp_timestamps conf.all.accept_redirects conf.all.send_redirects conf.all.accept_source_route") {
		manifest += setting("net.ipv4."+key, "0")
	}
	return manifest, people
}

func TestAnOrdinaryServerBootsFromUserDataThatFitsAWS(t *testing.T) {
	manifest, people := ordinaryServer()
	command := exec.Command(testhost.Datum(t), "cloud-init", "--provider", "aws", "--gzip", "--package-manager", "apt", "-")
	command.Stdin = strings.NewReader(manifest)
	userData, err := command.Output()
	if err != nil {
		t.Fatalf("%v: %s", err, err.(*exec.ExitError).Stderr) //nolint:errorlint // Output returns it unwrapped.
	}
	t.Logf("%d bytes", len(userData))
	onEach(t, testhost.BootPlatforms(), func(t *testing.T, p testhost.Platform) {
		m := testhost.NewMachine(t, p)
		addSources(t, m.Host)
		check.Exit(t, m.Script(repackNginx), 0)
		m.Sh(`printf 'deb [trusted=yes] file:/srv/%s ./\n' nginx sources/flat >/etc/apt/sources.list.d/image.list; systemctl enable ssh; useradd -m builder`)
		m.WriteFile("/etc/cloud/cloud.cfg.d/98-sources.cfg", "apt: {preserve_sources_list: true}\n", 0o644)
		m.Seed("first", string(userData))
		m.Boot()
		check.Contains(t, m.Sh("cloud-init status || :; cat /var/log/cloud-init-output.log"), "status: done", "userdel builder")
		for _, name := range people {
			if key, _ := declare.Key(name + "@laptop"); !m.Admits("127.0.0.1:22", name, key) {
				t.Errorf("%s cannot log in", name)
			}
		}
		awaitAnswer(m.Host, "ordinary")
		check.Exit(t, m.Script(testhost.Compile(t, manifest), "plan"), check.ExitConverged)
	})
}
