package main

import "datum/compiler/report"

type validateCommand struct {
	sources
}

func (c *validateCommand) Run(s *session) error {
	result, err := c.check(s, nil)
	if err != nil {
		return err
	}
	findings := reportFor(result, s.stdout)
	if err := s.print(findings.Text()); err != nil {
		return err
	}
	checked := report.Count(len(result.Tree.Documents), "document")
	if result.Tree.Fleet != nil {
		checked += ", " + report.Count(len(result.Hosts), "host")
	}
	s.notef("%s: %s", checked, findings.Tally())
	return verdict(result)
}
