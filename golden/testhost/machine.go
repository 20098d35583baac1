package testhost

import (
	"crypto/rand"
	_ "embed"
	"slices"
	"strings"
	"testing"
	"time"
)

// The systems that can boot. Besides systemd they have cloud-init, OpenSSH,
// sudo, nginx, apt, dnf and the tools that make repositories for both.
const (
	BookwormBoot System = "bookworm-boot"
	TrixieBoot   System = "trixie-boot"
)

const (
	bootTimeout      = 2 * time.Minute
	cloudInitOff     = "/etc/cloud/cloud-init.disabled"
	cloudInitSeedDir = "/var/lib/cloud/seed/nocloud/"
)

//go:embed machine.sh
var machineScript Script

// Machine is a Host that can boot systemd. While it is off, the Host's methods
// work on its disk; while it is on, they work inside the running system.
//
// It has no network but loopback. Of the kernel's settings only its own net.*
// can be written. nginx and sshd are not enabled, and cloud-init is off until
// [Machine.Seed] is called.
type Machine struct {
	*Host

	disk      *sandbox
	cgroup    string
	container *Process // nil while the machine is off
}

// BootPlatforms lists the platforms for a Machine.
func BootPlatforms() []Platform {
	return []Platform{{TrixieBoot, Dash}, {BookwormBoot, Bash}}
}

// EachMachine runs test on a new machine of every boot platform, as parallel subtests.
func EachMachine(t *testing.T, test func(t *testing.T, m *Machine)) {
	t.Helper()
	eachOf(t, BootPlatforms(), func(t *testing.T, p Platform) { test(t, NewMachine(t, p)) })
}

// NewMachine returns a machine that is off, and lasts until the test ends.
func NewMachine(t TB, p Platform) *Machine {
	t.Helper()
	h := New(t, p)
	h.Need("systemd-nspawn")
	m := &Machine{Host: h, disk: h.sandbox, cgroup: "datum-test-" + rand.Text()}
	h.WriteFile(cloudInitOff, "", 0o644)
	h.WriteFile("/etc/hostname", "testhost\n", 0o644)
	h.WriteFile("/etc/hosts", "127.0.0.1 localhost testhost\n", 0o644)
	// A journal on disk would be in every snapshot.
	h.WriteFile("/etc/systemd/journald.conf.d/testhost.conf", "[Journal]\nStorage=volatile\n", 0o644)
	// Timers would change files, and take apt's locks, in the middle of a test.
	h.Sh(`cd /etc/systemd/system; rm -f ./*.wants/nginx.service ./*.wants/ssh.service timers.target.wants/*`)
	t.Cleanup(m.PowerCut)
	return m
}

// Seed has cloud-init run at the next boot, as on an instance with that id and user-data.
func (m *Machine) Seed(instanceID, userData string) {
	m.t.Helper()
	m.Remove(cloudInitOff)
	m.WriteFile("/etc/cloud/cloud.cfg.d/99-testhost.cfg",
		"datasource_list: [NoCloud, None]\nnetwork: {config: disabled}\nlocale: false\nssh_genkeytypes: [ed25519]\n", 0o644)
	m.WriteFile(cloudInitSeedDir+"meta-data", "instance-id: "+instanceID+"\n", 0o644)
	m.WriteFile(cloudInitSeedDir+"user-data", userData, 0o600)
}

// Boot starts the machine and waits until every unit, cloud-init's included,
// has started or failed.
func (m *Machine) Boot() {
	m.t.Helper()
	m.PowerOn()
	m.Await("the end of the boot", func() bool {
		state := m.Run(Command{Args: []string{"systemctl", "is-system-running", "--wait"}}).Stdout
		return slices.Contains([]string{"running", "degraded"}, strings.TrimSpace(state))
	})
}

// PowerOn is Boot without the wait: it returns as soon as systemd has been started.
func (m *Machine) PowerOn() {
	m.t.Helper()
	if m.container != nil {
		m.t.Fatalf("the machine is on already")
	}
	m.container = m.Start(m.ScriptCommand(machineScript, "start", m.cgroup))
	systemd := 0
	m.Await("systemd", func() bool {
		systemd = childNamed(m.nspawn(), "systemd")
		return systemd != 0
	})
	guest, err := m.disk.guest(systemd)
	if err != nil {
		m.t.Fatalf("enter the booted %s: %v", m.Platform, err)
	}
	m.sandbox = guest
}

// Await returns once something has happened on a machine that is on.
func (m *Machine) Await(what string, happened func() bool) {
	m.t.Helper()
	for deadline := time.Now().Add(bootTimeout); !happened(); {
		if m.container.EndsWithin(50*time.Millisecond) || time.Now().After(deadline) {
			m.leave()
			m.t.Fatalf("on %s: waited in vain for %s: %v", m.Platform, what, m.container.Kill())
		}
	}
}

// Reboot shuts down in good order and boots again. Only the disk is kept.
func (m *Machine) Reboot() {
	m.t.Helper()
	m.PowerOff()
	m.Boot()
}

// PowerOff shuts down in good order.
func (m *Machine) PowerOff() {
	m.t.Helper()
	if m.container == nil {
		return
	}
	m.leave()
	// systemd-nspawn passes this on as a request to shut down.
	terminate(m.nspawn())
	m.container.Wait()
	m.PowerCut()
}

// PowerCut ends every process of the machine at once.
func (m *Machine) PowerCut() {
	m.t.Helper()
	if m.container == nil {
		return
	}
	m.leave()
	if result := m.Script(machineScript, "stop", m.cgroup); result.Exit != 0 {
		m.t.Fatalf("stop %s: %v", m.Platform, result)
	}
	m.container.Wait()
	m.container = nil
}

// leave points the Host's methods at the disk again.
func (m *Machine) leave() {
	if m.sandbox != m.disk {
		m.sandbox.stop()
		m.sandbox = m.disk
	}
}

func (m *Machine) nspawn() (pid int) {
	return childNamed(m.container.cmd.Process.Pid, "systemd-nspawn")
}
