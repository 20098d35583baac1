package load

import (
	"fmt"
	"io/fs"
	"path"
	"strings"

	"datum/schema"
)

// fleetAbove finds the Fleet document in a folder or the nearest one above it.
// It looks no higher than the top of a git checkout, nor in a shared folder
// such as /tmp, where anyone could have put one.
func fleetAbove(files Files, start string) *Document {
	for folder := start; ; folder = path.Dir(folder) {
		info, err := fs.Stat(files.FS, folder)
		if err != nil || folder != start && info.Mode()&fs.ModeSticky != 0 {
			return nil
		}
		if fleet := fleetIn(files, folder); fleet != nil {
			return fleet
		}
		if files.isGitRoot(folder) || folder == "." {
			return nil
		}
	}
}

func fleetIn(files Files, folder string) *Document {
	entries, _ := fs.ReadDir(files.FS, folder)
	for _, entry := range entries {
		if !isManifestName(entry.Name()) {
			continue
		}
		file := path.Join(folder, entry.Name())
		text, _ := files.Read(file, ManifestLimit)
		if !mayHold(text, schema.FleetType) {
			continue
		}
		nodes, _ := Parse(files.Name(file), text)
		for _, node := range nodes {
			if node.TextAt("type") == schema.FleetType && node.Field("datum") != nil {
				checked, _ := schema.CheckDocument(node)
				return &Document{Node: checked, Type: schema.FleetType, Folder: folder, Root: folder}
			}
		}
	}
	return nil
}

// RootOf returns the root that a path belongs to: its Fleet's folder, or else
// the folder that it is or is in.
func (f Files) RootOf(given string) (string, error) {
	root, err := f.Resolve(f.Path(given))
	if err != nil {
		return "", fmt.Errorf("cannot read %s: %w", given, err)
	}
	if info, err := fs.Stat(f.FS, root); err == nil && !info.IsDir() {
		root = path.Dir(root)
	}
	if fleet := fleetAbove(f, root); fleet != nil {
		return fleet.Folder, nil
	}
	return root, nil
}

// InCheckout returns what a path stands for, which is its Fleet if it has one,
// and the top of its git checkout.
func (f Files) InCheckout(given string) (subject, top string, _ error) {
	subject, err := f.Resolve(f.Path(given))
	if err != nil {
		subject = f.Path(given) // It may exist in a revision.
	} else if root, _ := f.RootOf(given); fleetIn(f, root) != nil {
		subject = root
	}
	if top = f.gitRoot(subject); top == "" {
		return "", "", fmt.Errorf("%s is not in a git checkout", given)
	}
	return subject, top, nil
}

// ByCheckout sorts files, and what their links lead to, by the top of their git
// checkout. Those in none, and Stdin, are under "".
func (f Files) ByCheckout(files []string) map[string][]string {
	sorted, tops := map[string][]string{}, map[string]string{}
	add := func(file string) {
		folder := path.Dir(file)
		if _, isKnown := tops[folder]; !isKnown {
			tops[folder] = f.gitRoot(folder)
		}
		sorted[tops[folder]] = append(sorted[tops[folder]], file)
	}
	for _, file := range files {
		folder, noFolder := f.Resolve(path.Dir(file))
		target, noTarget := f.Resolve(file)
		if file == Stdin || noFolder != nil || noTarget != nil {
			sorted[""] = append(sorted[""], file)
			continue
		}
		add(path.Join(folder, path.Base(file)))
		add(target)
	}
	return sorted
}

// gitRoot returns the top of the git checkout that holds a folder, or "".
func (f Files) gitRoot(folder string) string {
	for ; !f.isGitRoot(folder); folder = path.Dir(folder) {
		if folder == "." {
			return ""
		}
	}
	return folder
}

func (f Files) isGitRoot(folder string) bool {
	_, err := fs.Lstat(f.FS, path.Join(folder, ".git"))
	return err == nil
}

// FromGitRoot renames files for a code host. Those outside the checkout of the
// first root keep their names.
func (t *Tree) FromGitRoot() func(name string) string {
	top := t.Files.gitRoot(t.Files.WorkDir)
	if len(t.Roots) > 0 {
		top = t.Files.gitRoot(t.Roots[0])
	}
	return func(name string) string {
		if inside, ok := strings.CutPrefix(t.Files.Path(name), top+"/"); ok && name != StdinName {
			return inside
		}
		return name
	}
}

// assignLayers gives each document the nearest Layer at or above its folder.
func assignLayers(read []manifestFile) {
	layers := map[string]*Document{}
	for _, file := range read {
		for _, document := range file.documents {
			if document.Type == schema.LayerType && layers[document.Folder] == nil {
				layers[document.Folder] = document
			}
		}
	}
	for _, file := range read {
		for _, document := range file.documents {
			for folder := document.Folder; document.Layer == nil; folder = path.Dir(folder) {
				document.Layer = layers[folder]
				if folder == document.Root || folder == "." {
					break
				}
			}
		}
	}
}
