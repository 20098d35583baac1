package main

import (
	"errors"
	"sync/atomic"

	"datum/codegen"
	"datum/codegen/folder"
	"datum/compiler"
	"datum/compiler/fleet"
	"datum/compiler/report"
	"datum/schema"
)

type compileCommand struct {
	sources
	oneHost
	serialFlag
	All       bool   `xor:"hosts" help:"Write HOST.sh for every host into the folder that -o names."`
	FirstBoot bool   `help:"Write the first-boot script, for a new host, and not the full one."`
	Minify    bool   `help:"Drop comments and indentation."`
	Output    string `short:"o" placeholder:"FILE|DIR" help:"Write here and not to standard output."`
}

type serialFlag struct {
	Serial *int64 `placeholder:"N" help:"A number that grows with each release. A host refuses one lower than it has applied."`
}

func (f serialFlag) checkSerial() error {
	if f.Serial != nil && *f.Serial < 0 {
		return errors.New("--serial must not be negative")
	}
	return nil
}

func (c *compileCommand) Validate() error {
	if c.All && (c.Output == "" || c.Output == "-") {
		return errors.New("--all needs -o DIR")
	}
	return c.checkSerial()
}

// script may overwrite the buffer.
func (c *compileCommand) script(buffer []byte, manifest *schema.Manifest) ([]byte, error) {
	options := codegen.Options{Serial: c.Serial, Minify: c.Minify}
	if c.FirstBoot {
		return codegen.FirstBoot(manifest, options)
	}
	return codegen.ScriptIn(buffer, manifest, options), nil
}

func (c *compileCommand) Run(s *session) error {
	if c.All {
		return c.writeAll(s)
	}
	manifest, err := c.selfContained(s, c.oneHost)
	if err != nil {
		return err
	}
	script, err := c.script(nil, manifest)
	if err != nil {
		return err
	}
	return s.write(c.Output, script)
}

func (c *compileCommand) writeAll(s *session) error {
	result, err := c.withoutCargo(s, nil)
	if err != nil {
		return err
	}
	if result.Tree.Fleet == nil {
		return usageError{errors.New("--all needs a Fleet document")}
	}
	progress := s.progress("writing scripts")
	var done atomic.Int64
	deleted, err := folder.Write(c.Output, fleet.Names(result.Hosts), func(buffer []byte, host int) ([]byte, error) {
		progress.show(int(done.Add(1)), len(result.Hosts))
		return c.script(buffer, compiler.Manifest(result.Hosts[host]))
	})
	progress.clear()
	for _, file := range deleted {
		s.notef("deleted %s, since its Host is gone", file)
	}
	if err == nil {
		s.notef("wrote %s to %s", report.Count(len(result.Hosts), "script"), c.Output)
	}
	return err
}
