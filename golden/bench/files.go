package main

import (
	"fmt"
	"os"
	"strings"

	"datum/golden/testhost"
)

const (
	filesPerFolder = 100
	fileMode       = 0o640
	// The files belong to daemon and adm, which have these ids on every Debian.
	fileUID, fileGID = 1, 4
)

// files is the workload of small configuration files, each with its own content,
// an owner, a group and a mode. They are in /etc, where nothingToDo looks for writes.
type files struct {
	Folders []string
	Files   []file
}

type file struct {
	Name, Path string
	Content    string // with no character that a tool's language would have to escape
}

func newFiles(count int) files {
	var w files
	for i := range count {
		folder := fmt.Sprintf("/etc/app%03d", i/filesPerFolder)
		if i%filesPerFolder == 0 {
			w.Folders = append(w.Folders, folder)
		}
		name := fmt.Sprintf("file%05d", i)
		w.Files = append(w.Files, file{Name: name, Path: folder + "/" + name + ".conf", Content: settings(name)})
	}
	return w
}

func settings(name string) string {
	var content strings.Builder
	for line := range 8 {
		fmt.Fprintf(&content, "setting%d = a value for %s\n", line, name)
	}
	return content.String()
}

func (files) name() string { return "files" }

func (w files) seed(h *testhost.Host) {
	for _, f := range w.Files {
		h.WriteFile(f.Path, f.Content, fileMode)
		h.Do(func() error { return os.Chown(f.Path, fileUID, fileGID) })
	}
}

// drift gives every tenth file other content.
func (w files) drift(h *testhost.Host) {
	for i := range len(w.Files) / 10 {
		h.WriteFile(w.Files[i*10].Path, "drifted\n", fileMode)
	}
}

func (w files) check(h *testhost.Host) error {
	written := h.Snapshot()
	for _, f := range w.Files {
		got := written[f.Path]
		if got.Content != f.Content || got.Mode != fileMode || got.UID != fileUID || got.GID != fileGID {
			return fmt.Errorf("%s is %+v", f.Path, got)
		}
	}
	return nil
}
