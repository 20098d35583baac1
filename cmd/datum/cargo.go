package main

import (
	"fmt"

	"datum/schema"
)

// selfContained is manifest for the commands whose result is one script.
func (c *sources) selfContained(s *session, host oneHost) (*schema.Manifest, error) {
	manifest, err := c.manifest(s, host)
	if err != nil {
		return nil, err
	}
	return manifest, refuseCargo(manifest)
}

func refuseCargo(manifest *schema.Manifest) error {
	if cargo := manifest.Cargo(); len(cargo) > 0 {
		return fmt.Errorf(`a script cannot carry the package file %s; use "datum bundle"`, cargo[0].File)
	}
	return nil
}
