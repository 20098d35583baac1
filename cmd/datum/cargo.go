package main

import (
	"fmt"

	"datum/compiler"
	"datum/compiler/fleet"
	"datum/schema"
)

// withoutCargo is compile for the commands whose result is scripts alone.
func (c *sources) withoutCargo(s *session, pick selector) (*compiler.Result, error) {
	result, err := c.compile(s, pick)
	if err != nil {
		return nil, err
	}
	for _, host := range result.Hosts {
		for _, resource := range host.Resources {
			if cargo := resource.Cargo(); cargo != nil {
				return nil, fmt.Errorf(`a script cannot carry the package file %s; use "datum bundle"`, cargo.File)
			}
		}
	}
	return result, nil
}

func (c *sources) selfContained(s *session, host oneHost) (*schema.Manifest, error) {
	result, err := c.withoutCargo(s, fleet.One(host.Host))
	if err != nil {
		return nil, err
	}
	return compiler.Manifest(result.Hosts[0]), nil
}
