package load

import (
	"bytes"
	"io/fs"
	"path"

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
		if _, err := fs.Lstat(files.FS, path.Join(folder, ".git")); err == nil || folder == "." {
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
		if !mayHoldFleet(text) {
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

// mayHoldFleet saves parsing most files twice. The zero bytes are UTF-16's.
func mayHoldFleet(text []byte) bool {
	return bytes.Contains(text, []byte(schema.FleetType)) || bytes.IndexByte(text, 0) >= 0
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
