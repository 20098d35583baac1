package main

import (
	"datum/compiler/report"
	"datum/policies"
)

type renderCommand struct {
	sources
	Format string `enum:"text,json" default:"text" help:"text, or json: the input that policies get."`
}

func (c *renderCommand) Run(s *session) error {
	result, err := c.compile(s)
	if err != nil {
		return err
	}
	manifest := result.Hosts[0].Manifest
	if c.Format == "json" {
		return s.print(report.JSON(policies.Input(manifest)))
	}
	return s.print(report.Manifest(manifest))
}
