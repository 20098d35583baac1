package revision

import (
	"bytes"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"

	"datum/compiler/load"
)

// tree is a file system that knows every name and reads content on demand.
type tree struct {
	entries map[string]*entry
	read    func(*entry) ([]byte, error)
}

type entry struct {
	name     string
	mode     fs.FileMode
	object   string
	size     int64
	children []fs.DirEntry
}

func newTree(read func(*entry) ([]byte, error)) tree {
	return tree{entries: map[string]*entry{".": {name: ".", mode: fs.ModeDir}}, read: read}
}

func (t *tree) add(file string, e *entry) {
	e.name, t.entries[file] = path.Base(file), e
	if t.entries[path.Dir(file)] == nil {
		t.add(path.Dir(file), &entry{mode: fs.ModeDir})
	}
	parent := t.entries[path.Dir(file)]
	parent.children = append(parent.children, fs.FileInfoToDirEntry(e))
}

func (t *tree) follow(name string) (*entry, error) {
	if e := t.entries[name]; e != nil && e.mode != fs.ModeSymlink {
		return e, nil
	}
	resolved, err := load.Files{FS: t}.Resolve(name)
	return t.entries[resolved], err
}

// Open is for regular files only.
func (t *tree) Open(name string) (fs.File, error) {
	data, err := t.ReadFile(name)
	if err != nil {
		return nil, err
	}
	return openFile{io.NopCloser(bytes.NewReader(data)), t.entries[name]}, nil
}

type openFile struct {
	io.ReadCloser
	entry *entry
}

func (f openFile) Stat() (fs.FileInfo, error) { return f.entry, nil }

func (t *tree) Lstat(name string) (fs.FileInfo, error) {
	if t.entries[name] == nil {
		return nil, fs.ErrNotExist
	}
	return t.entries[name], nil
}

func (t *tree) Stat(name string) (fs.FileInfo, error) { return t.follow(name) }

func (t *tree) ReadLink(name string) (string, error) {
	target, err := t.read(t.entries[name])
	return string(target), err
}

func (t *tree) ReadFile(name string) ([]byte, error) {
	e, err := t.follow(name)
	if err != nil {
		return nil, err
	}
	return t.read(e)
}

func (t *tree) ReadDir(name string) ([]fs.DirEntry, error) {
	e, err := t.follow(name)
	if err != nil {
		return nil, err
	}
	return slices.SortedFunc(slices.Values(e.children), func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) }), nil
}

func (e *entry) Name() string       { return e.name }
func (e *entry) Size() int64        { return e.size }
func (e *entry) Mode() fs.FileMode  { return e.mode }
func (e *entry) ModTime() time.Time { return time.Time{} }
func (e *entry) IsDir() bool        { return e.mode.IsDir() }
func (e *entry) Sys() any           { return nil }
