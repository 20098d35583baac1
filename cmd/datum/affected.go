package main

import (
	"fmt"
	"path"
	"sync"

	"datum/compiler/affected"
	"datum/compiler/fleet"
	"datum/compiler/load"
	"datum/compiler/report"
	"datum/compiler/revision"
	"datum/schema"
)

type affectedCommand struct {
	Path   string `arg:"" optional:"" default:"." help:"A manifest file or folder in a git checkout."`
	From   string `required:"" placeholder:"REV" help:"The git revision to compare with."`
	To     string `placeholder:"REV" help:"The newer revision. By default, the working tree."`
	Format string `enum:"text,json,markdown" default:"text" help:"One of ${enum}."`
	gateFlags
}

func (c *affectedCommand) Run(s *session) error {
	subject, top, err := s.files.InCheckout(c.Path)
	if err != nil {
		return err
	}
	source := load.Options{Files: s.files, Paths: []string{path.Join("/", subject)}}
	for _, folder := range c.Policy {
		source.Skip = append(source.Skip, s.files.Path(folder))
	}
	return revision.With(s.ctx, top, c.From, source, func(past load.Options) error {
		if c.To == "" {
			return c.compare(s, past, source)
		}
		return revision.With(s.ctx, top, c.To, source, func(present load.Options) error { return c.compare(s, past, present) })
	})
}

func (c *affectedCommand) compare(s *session, past, present load.Options) error {
	var before []*fleet.Host
	var mistakes []schema.Finding
	var reading sync.WaitGroup
	reading.Go(func() { before, mistakes = affected.Past(past) })
	result, err := c.passing(s, present, nil)
	reading.Wait()
	if err != nil {
		return err
	}
	effect := affected.Compare(before, result.Hosts)
	if len(mistakes) > 0 {
		effect.Caveat = fmt.Sprintf("The older revision has %s, so parts of it may show as new.", report.Count(len(mistakes), "mistake"))
	}
	return s.print(affected.Formats[c.Format](effect))
}
