package testhost

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
)

// scratchDir holds the harness's own files on a host. It is a separate file
// system, so that snapshots do not see them.
const scratchDir = "/run/testhost"

// Host is a running throw-away host. Its methods fail the test when the
// harness itself cannot do what is asked.
type Host struct {
	Platform

	t       TB
	sandbox *sandbox
	files   int // how many scratch files have been named
}

// New starts a host that lasts until the test ends.
func New(t TB, p Platform) *Host {
	t.Helper()
	box, err := startSandbox(p.System.root(t))
	if err != nil {
		t.Fatalf("start a %s host: %v", p, err)
	}
	t.Cleanup(box.stop)
	h := &Host{Platform: p, t: t, sandbox: box}
	if p.System == Local {
		h.forgetLocalUse()
	}
	h.installShell()
	return h
}

// Do calls action inside the host: the paths it uses and the processes it
// starts are the host's. Goroutines that it starts are outside again.
func (h *Host) Do(action func() error) {
	h.t.Helper()
	if err := h.sandbox.enter(action); err != nil {
		h.t.Fatalf("on %s: %v", h.Platform, err)
	}
}

// ReadFile returns the content of a file on the host.
func (h *Host) ReadFile(name string) string {
	h.t.Helper()
	var content []byte
	h.Do(func() (err error) {
		content, err = os.ReadFile(name)
		return err
	})
	return string(content)
}

// WriteFile writes a file with exactly that mode, and makes missing parents.
func (h *Host) WriteFile(name, content string, mode fs.FileMode) {
	h.t.Helper()
	h.Do(func() error {
		if err := os.MkdirAll(path.Dir(name), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(name, []byte(content), mode); err != nil {
			return err
		}
		return os.Chmod(name, mode)
	})
}

// WriteSecret puts a secret where scripts look by default, for root alone.
func (h *Host) WriteSecret(reference, value string) {
	h.t.Helper()
	name := path.Join("/etc/datum/secrets", reference)
	h.Do(func() error { return os.MkdirAll(path.Dir(name), 0o700) })
	h.WriteFile(name, value, 0o600)
}

// Symlink makes name a link to target, replacing what was there.
func (h *Host) Symlink(target, name string) {
	h.t.Helper()
	h.Remove(name)
	h.Do(func() error { return os.Symlink(target, name) })
}

// Remove deletes a path and all below it, if it is there.
func (h *Host) Remove(name string) {
	h.t.Helper()
	h.Do(func() error { return os.RemoveAll(name) })
}

// Exists reports whether anything, a dangling link included, is at a path.
func (h *Host) Exists(name string) bool {
	h.t.Helper()
	found := false
	h.Do(func() error {
		_, err := os.Lstat(name)
		found = err == nil
		if errors.Is(err, fs.ErrNotExist) {
			return nil
		}
		return err
	})
	return found
}

// scratchFile names a new file in scratchDir.
func (h *Host) scratchFile(kind string) string {
	h.files++
	return fmt.Sprintf("%s/%s-%d", scratchDir, kind, h.files)
}
