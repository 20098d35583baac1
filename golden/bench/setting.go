package main

import (
	"fmt"
	"os/exec"
	"runtime"
	"strings"

	"datum/golden/testhost"
)

// measuredPackages are those of a host's packages whose versions bear on the figures.
var measuredPackages = []string{"ansible-core", "cfengine3", "dash", "mawk", "passwd", "puppet-agent", "systemd"}

// describeSetting names the hardware and the versions that the figures belong to.
func describeSetting(s *scope) string {
	h := testhost.New(s, platform)
	version, err := exec.Command(testhost.Datum(s), "version").Output()
	if err != nil {
		s.Fatalf("datum version: %v", err)
	}
	packages := h.Must(append([]string{"dpkg-query", "-W", "-f", ", ${Package} ${Version}"}, measuredPackages...)...)
	return fmt.Sprintf("- Machine: %s, %d cores, %s of memory, %s\n- Host: Debian %s%s\n- Compiler: %s, %s\n- Its peers: %s\n",
		procField(h, "/proc/cpuinfo", "model name"), runtime.NumCPU(), procField(h, "/proc/meminfo", "MemTotal"),
		strings.TrimSpace(h.Must("uname", "-srm")),
		strings.TrimSpace(h.ReadFile("/etc/debian_version")), packages,
		firstLine(string(version)), runtime.Version(), describePeers(s))
}

// describePeers gives the languages' versions, since not every build knows its own.
func describePeers(s *scope) string {
	w := newWorkspace(s, nil)
	conftest := strings.Fields(w.run("conftest", "--version").output)
	_, cue, _ := strings.Cut(w.run("cue", "version").output, "language version ")
	return fmt.Sprintf("CUE %s, conftest with OPA %s", firstLine(cue), conftest[len(conftest)-1])
}

// procField returns the first value of a key in a file of "key: value" lines.
func procField(h *testhost.Host, file, key string) string {
	for line := range strings.Lines(h.ReadFile(file)) {
		if name, value, _ := strings.Cut(line, ":"); strings.TrimSpace(name) == key {
			return strings.TrimSpace(value)
		}
	}
	return "unknown " + key
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}
