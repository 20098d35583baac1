package main

import (
	"datum/compiler/report"
	"datum/schema"
)

type schemaCommand struct {
	Format string `enum:"json,markdown" default:"json" help:"json: a JSON Schema for editors; markdown: the field reference."`
}

func (c *schemaCommand) Run(s *session) error {
	if c.Format == "markdown" {
		return s.print(schema.Reference())
	}
	return s.print(report.JSON(schema.ForEditors()))
}
