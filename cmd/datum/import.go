package main

import (
	"errors"
	"fmt"
	"os"

	"datum/compiler/importer"
)

type importCommand struct {
	Root   string   `required:"" placeholder:"DIR" help:"The host's root folder, or a copy of its etc and homes."`
	User   []string `placeholder:"NAME" help:"Import only this account and its groups. May be repeated."`
	System bool     `help:"Import the system accounts and groups too."`
}

// Validate refuses the empty name that an unset variable gives.
func (c *importCommand) Validate() error {
	if c.Root == "" {
		return errors.New("--root needs a folder: / for this host")
	}
	return nil
}

func (c *importCommand) Run(s *session) error {
	manifests, notes, err := importer.Import(s.ctx, os.DirFS(c.Root), importer.Options{Users: c.User, System: c.System})
	if err != nil {
		return fmt.Errorf("under %s: %w", c.Root, err)
	}
	for _, note := range notes {
		s.notef("note: %s", note)
	}
	return s.print(manifests)
}
