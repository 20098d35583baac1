package main

import "embed"

// completions are files, so that "make install" and the packages can copy them
// without running a datum that may be built for another machine.
//
//go:embed completions
var completions embed.FS

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"One of ${enum}."`
}

func (c *completionCommand) Run(s *session) error {
	script, err := completions.ReadFile("completions/datum." + c.Shell)
	if err != nil {
		return err
	}
	return s.print(script)
}
