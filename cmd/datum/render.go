package main

import (
	"datum/compiler/report"
	"datum/policies"
)

type renderCommand struct {
	sources
	oneHost
	Format string `enum:"text,json" default:"text" help:"text, or json: the input that policies get."`
}

func (c *renderCommand) Run(s *session) error {
	manifest, err := c.manifest(s, c.oneHost)
	if err != nil {
		return err
	}
	if c.Format == "json" {
		return s.print(report.JSON(policies.Input(manifest)))
	}
	return s.print(report.Manifest(manifest))
}
