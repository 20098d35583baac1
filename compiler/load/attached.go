package load

import (
	"path"

	"datum/schema"
)

// attached is the set of files that documents name as content. They are not
// manifests, whatever their names end in.
type attached struct {
	paths map[string]bool
}

func attachedFiles(files Files, read []manifestFile) attached {
	found := attached{paths: map[string]bool{}}
	for _, file := range read {
		for _, document := range file.documents {
			descriptor := schema.TypeNamed(document.Type)
			if descriptor == nil {
				continue
			}
			for field := range descriptor.Attachments {
				if name := document.TextAt("desired", field); name != "" {
					found.add(files, path.Join(document.Folder, name))
				}
			}
		}
	}
	return found
}

func (a *attached) add(files Files, file string) {
	if a.paths[file] {
		return
	}
	a.paths[file] = true
	if target, err := files.Resolve(file); err == nil {
		a.paths[target] = true
	}
}

func (a *attached) holds(file string) bool { return a.paths[file] }
