package main

import "datum/codegen"

type compileCommand struct {
	sources
	Output string `short:"o" placeholder:"FILE" help:"Write the script here and not to standard output."`
}

func (c *compileCommand) Run(s *session) error {
	result, err := c.compile(s)
	if err != nil {
		return err
	}
	return s.write(c.Output, codegen.Script(result.Hosts[0].Manifest))
}
