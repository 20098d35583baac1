package importer

import (
	"fmt"
	"io/fs"
	"path"
	"syscall"
)

// rootsLinks hides the links that the script would not follow: those that a
// user could have made, and pointed at a file that only root may read.
type rootsLinks struct {
	fs.FS
	// root is who stands for root: in a copy, whoever made it.
	root int64
}

func (r rootsLinks) Lstat(name string) (fs.FileInfo, error) { return fs.Lstat(r.FS, name) }

// Stat keeps fs.Stat from opening the file, which for a pipe would never return.
func (r rootsLinks) Stat(name string) (fs.FileInfo, error) { return fs.Stat(r.FS, name) }

func (r rootsLinks) ReadLink(name string) (string, error) {
	for folder := path.Dir(name); folder != "."; folder = path.Dir(folder) {
		if info, err := r.Stat(folder); err != nil || ownerOf(info) != r.root || info.Mode()&0o022 != 0 {
			return "", fmt.Errorf("%s is a link that a user other than root could have made", name)
		}
	}
	return fs.ReadLink(r.FS, name)
}

func ownerOf(info fs.FileInfo) int64 {
	if stat, ok := info.Sys().(*syscall.Stat_t); ok {
		return int64(stat.Uid)
	}
	return 0
}
