package main

import "datum/compiler/report"

type validateCommand struct {
	sources
}

func (c *validateCommand) Run(s *session) error {
	result, err := c.check(s)
	if err != nil {
		return err
	}
	findings := reportFor(result, s.stdout)
	if err := s.print(findings.Text()); err != nil {
		return err
	}
	s.notef("%s: %s", report.Count(len(result.Tree.Documents), "document"), findings.Tally())
	return verdict(result)
}
