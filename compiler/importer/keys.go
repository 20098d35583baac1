package importer

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strconv"
	"strings"
	"syscall"

	"datum/schema"
)

func (h *host) addKeys(d *draft, a *account, home string) {
	home, _ = h.files.Resolve(home)
	file := path.Join(home, ".ssh/authorized_keys")
	if _, err := fs.Lstat(h.files.FS, file+"2"); err == nil {
		d.notef("authorized_keys2 is left out: Datum manages only authorized_keys")
	}
	if _, err := fs.Lstat(h.files.FS, file); errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return
	}
	// Its owner could have pointed a link at a file that only root may read.
	if resolved, err := h.files.Resolve(file); err == nil && resolved != file {
		d.notef("authorizedKeys is left out: %s leads through a link", file)
		return
	}
	text, err := h.read(file)
	if err != nil {
		d.notef("authorizedKeys is left out: %v", err)
		return
	}
	keys, problem := keyLines(text)
	if f := d.set("authorizedKeys", keys); problem != "" {
		d.leaveOut(f, problem)
	} else if problem := cmp.Or(h.accessProblem(path.Dir(file), 0o700, a, home), h.accessProblem(file, 0o600, a, home)); problem != "" {
		d.leaveOut(f, problem+"; take away the # marks to have that mended")
	}
}

// keyLines never quotes a line that is not a key.
func keyLines(text string) (keys []string, problem string) {
	keys = []string{}
	for i, line := range strings.Split(text, "\n") {
		line = strings.Trim(line, " \t\r")
		if line == "" || strings.HasPrefix(line, "#") {
			continue
		}
		if _, err := schema.ParseKey(line); err != nil {
			problem = fmt.Sprintf("line %d of its file is not a key that Datum can read, and would be removed", i+1)
			continue
		}
		keys = append(keys, line)
	}
	if len(keys) == 0 && text != "" {
		problem = cmp.Or(problem, "its file holds only comments")
	}
	return keys, problem
}

// accessProblem looks at owners only if the home has its own, which a copy may have lost.
func (h *host) accessProblem(file string, mode fs.FileMode, a *account, home string) string {
	info, err := fs.Lstat(h.files.FS, file)
	switch {
	case err != nil:
		return err.Error()
	case info.Mode()&^fs.ModeDir != mode:
		return fmt.Sprintf("%s does not have mode %04o", file, mode)
	case h.ownerOf(file) != a.uid && h.ownerOf(home) == a.uid:
		return file + " does not belong to " + a.name
	}
	return ""
}

func (h *host) ownerOf(file string) string {
	if info, err := fs.Stat(h.files.FS, file); err == nil {
		if stat, ok := info.Sys().(*syscall.Stat_t); ok {
			return strconv.FormatUint(uint64(stat.Uid), 10)
		}
	}
	return ""
}
