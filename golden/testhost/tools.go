package testhost

import (
	"fmt"
	"os"
	"os/exec"
	"path"
	"strings"
)

const (
	standardPath = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"
	wrapperDir   = "/usr/local/sbin/"
)

// Need returns the path of a tool on the host. Without it, the test is [Unavailable].
func (h *Host) Need(tool string) string {
	h.t.Helper()
	found := h.find(tool)
	if found == "" {
		Unavailable(h.t, "the %s system has no %s; run make test-deps", h.System, tool)
	}
	return found
}

// NeedFile is Need for something that is not a program, such as a library.
func (h *Host) NeedFile(name string) {
	h.t.Helper()
	if !h.Exists(name) {
		Unavailable(h.t, "the %s system has no %s; run make test-deps", h.System, name)
	}
}

// NeedLocally is Need for programs that a test runs outside any host.
func NeedLocally(t TB, programs ...string) {
	t.Helper()
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil {
			Unavailable(t, "there is no %s; run make test-deps", program)
		}
	}
}

// find returns the path of a tool on the host, or "".
func (h *Host) find(tool string) (found string) {
	h.t.Helper()
	h.Do(func() error {
		found = lookPath(tool)
		return nil
	})
	return found
}

// lookPath searches the standard folders. It must be called inside a host.
func lookPath(tool string) string {
	if strings.Contains(tool, "/") {
		return tool
	}
	for dir := range strings.SplitSeq(standardPath, ":") {
		name := path.Join(dir, tool)
		if info, err := os.Stat(name); err == nil && info.Mode().IsRegular() {
			return name
		}
	}
	return ""
}

// Wrap puts a shell script in front of a tool, to inject a fault. In body,
// "$real" is the tool itself. The returned function takes the wrapper away.
func (h *Host) Wrap(tool, body string) (unwrap func()) {
	h.t.Helper()
	wrapper := wrapperDir + tool
	if h.Exists(wrapper) {
		h.t.Fatalf("%s is wrapped already", tool)
	}
	h.WriteFile(wrapper, fmt.Sprintf("#!/bin/sh\nreal=%s\n%s\n", h.Need(tool), body), 0o755)
	return func() { h.Remove(wrapper) }
}

// Uninstall removes every copy of a tool from the standard folders.
func (h *Host) Uninstall(tool string) {
	h.t.Helper()
	for found := h.find(tool); found != ""; found = h.find(tool) {
		h.Remove(found)
	}
}

// Spy records calls of the given tools, which still do their work. The returned
// function gives the calls since it was last called, each as name and arguments.
// Unlike [Host.Trace] it needs nothing installed.
func (h *Host) Spy(tools ...string) (calls func() [][]string) {
	h.t.Helper()
	log := h.scratchFile("calls")
	h.WriteFile(log, "", 0o666)
	for _, tool := range tools {
		h.Wrap(tool, fmt.Sprintf(`printf '%%s\037' %s "$@" "$(printf '\036')" >>%s; exec "$real" "$@"`, tool, log))
	}
	return func() (all [][]string) {
		for call := range strings.SplitSeq(h.ReadFile(log), "\x1f\x1e\x1f") {
			if call != "" {
				all = append(all, strings.Split(call, "\x1f"))
			}
		}
		h.WriteFile(log, "", 0o666)
		return all
	}
}
