package testhost

import (
	"os"
	"slices"
	"strings"
)

// Scripts set their own PATH, and start helpers through /bin/sh, so a shell and
// its utilities are chosen by changing the host rather than the environment.
const overrideDir = "/usr/local/bin/"

// keptTools are the applets that must not hide the system's own account and
// package tools, which are what the scripts are tested against.
var keptTools = strings.Fields(`addgroup adduser chpasswd delgroup deluser login mkpasswd nologin passwd su sulogin
	dpkg dpkg-deb rpm rpm2cpio tar run-parts start-stop-daemon`)

func (h *Host) installShell() {
	h.t.Helper()
	switch h.Shell {
	case Dash:
		h.installGNU("dash", "mawk")
	case Bash:
		h.installGNU("bash", "gawk")
	case Ash:
		h.installBusyBox()
	default:
		h.t.Fatalf("unknown shell %q", h.Shell)
	}
	if h.System == TrixieRust {
		h.Sh("ln -s /usr/lib/cargo/bin/coreutils/* " + overrideDir + "; for tool in sudo visudo; do ln -sf /usr/lib/cargo/bin/$tool $(command -v $tool); done")
	}
}

func (h *Host) installGNU(shell, preferredAwk string) {
	h.t.Helper()
	h.Symlink(h.Need(shell), "/bin/sh")
	if awk := h.find(preferredAwk); awk != "" {
		h.Symlink(awk, overrideDir+"awk")
	}
}

func (h *Host) installBusyBox() {
	h.t.Helper()
	busybox := h.Need("busybox")
	applets := strings.Fields(h.Must("busybox", "--list"))
	h.Symlink(busybox, "/bin/sh")
	h.Do(func() error {
		for _, applet := range applets {
			if slices.Contains(keptTools, applet) {
				continue
			}
			if err := os.Symlink(busybox, overrideDir+applet); err != nil && !os.IsExist(err) {
				return err
			}
		}
		return nil
	})
}
