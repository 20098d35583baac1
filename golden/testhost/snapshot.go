package testhost

import (
	"io/fs"
	"os"
	"slices"
)

// Snapshot holds, by path, everything that has been written, removed or even
// opened for writing since a host started.
type Snapshot map[string]FileState

// FileState is one path in a Snapshot. A removed file shows as a character device.
type FileState struct {
	Content  string // or a link's target
	Mode     fs.FileMode
	UID, GID uint32
	// These two show a rewrite with the same bytes. A folder has neither, so
	// that a temporary file that came and went leaves no mark.
	Inode    uint64
	Modified int64
}

// Snapshot records the host's files as they are now.
func (h *Host) Snapshot() Snapshot {
	h.t.Helper()
	snapshot := Snapshot{}
	written := os.DirFS(h.sandbox.writtenDir())
	err := fs.WalkDir(written, ".", func(name string, _ fs.DirEntry, err error) error {
		if err == nil && name != "." {
			snapshot["/"+name], err = readState(written, name)
		}
		return err
	})
	if err != nil {
		h.t.Fatalf("snapshot of %s: %v", h.Platform, err)
	}
	return snapshot
}

// ChangedSince lists, sorted, the paths that differ from an earlier snapshot.
// Folders are left out unless they were made, removed or given a new owner or mode.
func (h *Host) ChangedSince(before Snapshot) []string {
	h.t.Helper()
	now := h.Snapshot()
	var changed []string
	for name, state := range now {
		old, known := before[name]
		if !known && state.Mode.IsDir() {
			// Writing in a folder copies it up from the system, unchanged.
			old, _ = readState(os.DirFS(h.System.root(h.t)), name[1:])
		}
		if old != state {
			changed = append(changed, name)
		}
	}
	for name := range before {
		if _, kept := now[name]; !kept {
			changed = append(changed, name)
		}
	}
	slices.Sort(changed)
	return changed
}

// Stat returns the state of a path, written or not, without following a link there.
func (h *Host) Stat(name string) (state FileState) {
	h.t.Helper()
	h.Do(func() (err error) {
		state, err = readState(os.DirFS("/"), name[1:])
		return err
	})
	return state
}

func readState(files fs.FS, name string) (FileState, error) {
	info, err := fs.Lstat(files, name)
	if err != nil {
		return FileState{}, err
	}
	state := FileState{Mode: info.Mode(), Modified: info.ModTime().UnixNano()}
	state.UID, state.GID, state.Inode = identify(info)
	switch {
	case info.IsDir():
		state.Inode, state.Modified = 0, 0
	case name == "var/log/lastlog" || name == "var/log/faillog":
		// For a high uid, an old useradd leaves these sparse and of many gigabytes.
	case info.Mode().IsRegular():
		var content []byte
		content, err = fs.ReadFile(files, name)
		state.Content = string(content)
	case info.Mode()&fs.ModeSymlink != 0:
		state.Content, err = fs.ReadLink(files, name)
	}
	return state, err
}
