package main

import (
	"fmt"

	"datum/compiler"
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
