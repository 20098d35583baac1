package testhost_test

import (
	"slices"
	"strings"
	"testing"

	"datum/golden/testhost"
)

func TestMachineBootsApartAndKeepsItsDisk(t *testing.T) {
	testhost.EachMachine(t, func(t *testing.T, m *testhost.Machine) {
		m.WriteFile("/etc/systemd/system/count.service",
			"[Service]\nType=oneshot\nExecStart=sh -c 'echo boot >>/boots'\n[Install]\nWantedBy=multi-user.target\n", 0o644)
		m.Must("systemctl", "enable", "count")
		m.Boot()
		for question, want := range map[string]string{
			"cat /proc/1/comm":                                "systemd",
			"systemctl --failed --plain --no-legend":          "",
			"systemctl is-active nginx ssh cloud-final || :":  "inactive inactive inactive",
			"cat /sys/class/net/*/type | grep -cx 1 || :":     "0",
			"test -w /proc/sys/vm/swappiness || echo no":      "no",
			"test -w /proc/sys/net/ipv4/ip_forward && echo y": "y",
		} {
			if got := strings.Join(strings.Fields(m.Sh(question)), " "); got != want {
				t.Errorf("%s: got %q, want %q", question, got, want)
			}
		}
		before := m.Snapshot()
		m.Script("touch /run/lost /etc/kept")
		if changed := m.ChangedSince(before); !slices.Equal(changed, []string{"/etc/kept"}) {
			t.Errorf("changed: %q", changed)
		}
		m.Must("systemctl", "start", "nginx")
		m.Reboot()
		if boots := m.ReadFile("/boots"); boots != "boot\nboot\n" || m.Exists("/run/lost") || !m.Exists("/etc/kept") {
			t.Errorf("after a reboot: %q, %s", boots, m.Sh("ls /run /etc"))
		}
	})
}
