package servers

import (
	"testing"

	"datum/golden/check"
	"datum/golden/declare"
	"datum/golden/scenario"
	"datum/golden/testhost"
)

// settings are the kernel's values that a run changes, by their path below /proc/sys/net/ipv4.
type settings map[string]string

func (want settings) Watch(t check.T, h *testhost.Host) func() {
	return watchListing(t, h, `cd /proc/sys/net/ipv4; for f in ip_default_ttl ip_local_* tcp_syn_retries conf/lo/forwarding; do echo $f $(cat $f); done`, want)
}

var kernel = table[settings]{bootPlatforms, boot, "cd /etc/sysctl.d\n"}

const (
	ttl     = "net.ipv4.ip_default_ttl"
	ttlFile = "70-datum-" + ttl + ".conf"
	retries = "net.ipv4.tcp_syn_retries"
)

func setting(key, value string) string {
	return declare.Resource("Sysctl", key, "present", declare.Text("value", value))
}

func TestKernelSettings(t *testing.T) {
	kernel.run(t, []scenario.Case[settings]{{
		Name:  "white space is folded, a value may be empty, and a missing folder is made",
		Given: `rm -r /etc/sysctl.d; echo 99 >/proc/sys/net/ipv4/ip_local_reserved_ports`,
		Manifest: setting(ttl, "77") + setting("net/ipv4/ip_local_port_range", " 2000 \t 3000") +
			setting("net.ipv4.ip_local_reserved_ports", ""),
		Want: settings{"ip_default_ttl": "77", "ip_local_port_range": "2000 3000", "ip_local_reserved_ports": ""},
		Then: `grep -x '` + ttl + ` = 77' ` + ttlFile + `; ls 70-datum-net.ipv4.ip_local_port_range.conf`,
	}, {
		Name:     "absent removes only the file",
		Given:    `echo '` + ttl + `=77' >10-theirs.conf`,
		Earlier:  []string{setting(ttl, "77")},
		Manifest: declare.Resource("Sysctl", ttl, "absent"),
		Then:     `[ ! -e ` + ttlFile + ` ]; ls 10-theirs.conf`,
	}, {
		Name:     "what the kernel lacks or refuses is not kept for the boot",
		Manifest: setting(ttl, "many") + setting("net.ipv4.nonsense", "1") + setting(retries, "3"),
		Want:     settings{"tcp_syn_retries": "3"},
		Failed:   scenario.Failures{"Sysctl[" + ttl + "]": {"refused"}, "Sysctl[net.ipv4.nonsense]": {"no such setting"}}, Unforeseen: true,
		Then: `[ "$(ls 70-*)" = 70-datum-` + retries + `.conf ]`,
	}})
}

func TestASettingThatAnotherUpsetsIsCorrected(t *testing.T) {
	forwarding := setting("net.ipv4.conf.lo.forwarding", "0")
	kernel.with(t, "echo 0 >/proc/sys/net/ipv4/ip_forward", func(t *testing.T, h *testhost.Host) {
		check.Converges(t, h, testhost.Compile(t, forwarding))
		check.Converges(t, h, testhost.Compile(t, forwarding+setting("net.ipv4.ip_forward", "1")))
		expect(t, h, "cd /proc/sys/net/ipv4; cat ip_forward conf/lo/forwarding", "1 0")
		expectObserved(t, h, forwarding, map[string]map[string]any{
			"Sysctl[net.ipv4.conf.lo.forwarding]": {"exists": true, "value": "0", "file": "net.ipv4.conf.lo.forwarding = 0"},
		})
	})
}

// The reboot shows that systemd agrees about which files win.
func TestOnlyFilesThatWinAtBootAreDrift(t *testing.T) {
	onOne(t, bootPlatforms, func(t *testing.T, p testhost.Platform) {
		m := testhost.NewMachine(t, p)
		for name, content := range map[string]string{
			"/usr/lib/sysctl.d/90-later.conf":  "# " + retries + " = 1\n -net/ipv4/ip_default_ttl=99\n",
			"/etc/sysctl.d/10-earlier.conf":    retries + " = 1\n",
			"/usr/lib/sysctl.d/91-masked.conf": retries + " = 1\n",
			"/etc/sysctl.d/92-glob.conf":       "net.ipv4.tcp_syn_retr* = 1\n",
			"/etc/sysctl.d/93-spelling.conf":   "- /net//ipv4/./tcp_retries1 = 5\n",
			"/etc/sysctl.d/94-excluded.conf":   "-net.ipv4.tcp_orphan_retries\n",
		} {
			m.WriteFile(name, content, 0o644)
		}
		m.Symlink("/dev/null", "/etc/sysctl.d/91-masked.conf")
		m.Boot()
		kernel.try(t, m.Host, scenario.Case[settings]{
			Manifest: setting(ttl, "77") + setting(retries, "3") + setting("net.ipv4.tcp_retries1", "4") + setting("net.ipv4.tcp_orphan_retries", "4"),
			Want:     settings{"ip_default_ttl": "77", "tcp_syn_retries": "3"},
			Drifted:  []string{"Sysctl[" + ttl + "]", "Sysctl[net.ipv4.tcp_orphan_retries]", "Sysctl[net.ipv4.tcp_retries1]"},
		})
		check.Contains(t, m.ReadFile(check.LastRun), "90-later.conf")
		m.Reboot()
		expect(t, m.Host, "cd /proc/sys/net/ipv4; cat ip_default_ttl tcp_syn_retries tcp_retries1 tcp_orphan_retries", "99 3 5 0")
	})
}

// sysctl --system, which other inits run, shows that procps agrees.
func TestWithoutSystemdSysctlConfComesLast(t *testing.T) {
	const given = `rm -f /lib/systemd/systemd-sysctl 99-sysctl.conf
		printf '%s\n' ` + ttl + `=99 ` + retries + `=3 >/etc/sysctl.conf
		printf '%s\n' ` + ttl + `=77 ` + retries + `=1 >zz.conf; touch sysctl.conf`
	kernel.with(t, given, func(t *testing.T, h *testhost.Host) {
		kernel.try(t, h, scenario.Case[settings]{
			Manifest: setting(ttl, "77") + setting(retries, "3"),
			Want:     settings{"ip_default_ttl": "77", "tcp_syn_retries": "3"}, Drifted: []string{"Sysctl[" + ttl + "]"},
		})
		check.Contains(t, h.ReadFile(check.LastRun), "/etc/sysctl.conf overrides")
		// Only these two keys may be applied, and sysctl ignores an option that follows --system.
		expect(t, h, "/sbin/sysctl -q --pattern 'ip_default_ttl|tcp_syn_retries' --system; cd /proc/sys/net/ipv4; cat ip_default_ttl tcp_syn_retries", "99 3")
	})
}
