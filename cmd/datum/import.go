package main

import (
	"os"

	"datum/compiler/importer"
	"datum/compiler/report"
)

type importCommand struct {
	Root   string   `required:"" placeholder:"DIR" help:"The host's root folder, or a copy of its etc and homes."`
	User   []string `placeholder:"NAME" help:"Import only this account and its groups. May be repeated."`
	System bool     `help:"Import the system accounts and groups too."`
}

func (c *importCommand) Run(s *session) error {
	manifests, notes, err := importer.Import(s.ctx, os.DirFS(c.Root), importer.Options{Users: c.User, System: c.System})
	if err != nil {
		return err
	}
	for _, note := range notes {
		s.notef("note: %s", report.Visible(note))
	}
	return s.print(manifests)
}
