// Package starter writes a small fleet to begin with.
package starter

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"datum/compiler/report"
	"datum/schema"
)

//go:embed all:files
var embedded embed.FS

// Write creates the fleet in dir and overwrites nothing. If one of the fleet's
// own files is there, it writes none; an editor's file is only passed over.
func Write(dir string) (written, kept []string, _ error) {
	names, content := files()
	var free []string
	for _, name := range names {
		if taken := obstacle(dir, name); taken == "" {
			free = append(free, name)
		} else if strings.HasPrefix(name, ".") {
			kept = append(kept, taken)
		} else {
			return nil, nil, fmt.Errorf("%s already exists, so nothing was written; choose another folder", taken)
		}
	}
	kept = slices.Compact(kept)
	for _, name := range free {
		file := filepath.Join(dir, name)
		if err := create(file, content[name]); err != nil {
			return written, kept, err
		}
		written = append(written, file)
	}
	return written, kept, nil
}

// obstacle returns what stands at a file's place, or at that of one of its folders.
// A link counts, since it would lead the file out of dir.
func obstacle(dir, name string) string {
	for place := name; place != "."; place = filepath.Dir(place) {
		if info, err := os.Lstat(filepath.Join(dir, place)); err == nil && (place == name || !info.IsDir()) {
			return filepath.Join(dir, place)
		}
	}
	return ""
}

func files() (names []string, content map[string][]byte) {
	const editorSchema = ".datum/schema.json"
	names, content = []string{editorSchema}, map[string][]byte{editorSchema: report.JSON(schema.ForEditors())}
	// Reading what is embedded cannot fail.
	_ = fs.WalkDir(embedded, "files", func(file string, entry fs.DirEntry, _ error) error {
		if name := strings.TrimPrefix(file, "files/"); !entry.IsDir() {
			names = append(names, name)
			content[name], _ = embedded.ReadFile(file)
		}
		return nil
	})
	return names, content
}

func create(file string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		return err
	}
	created, err := os.OpenFile(file, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = created.Write(content)
	return errors.Join(err, created.Close())
}
