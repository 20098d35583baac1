package main

import "datum/compiler/starter"

type initCommand struct {
	Dir string `arg:"" optional:"" default:"." help:"Where to put it."`
}

func (c *initCommand) Run(s *session) error {
	written, kept, err := starter.Write(c.Dir)
	for _, file := range written {
		s.notef("wrote %s", file)
	}
	for _, file := range kept {
		s.notef("kept your %s", file)
	}
	return err
}
