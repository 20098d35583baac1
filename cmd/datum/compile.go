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

type managerFlag struct {
	PackageManager schema.OnlyManager `placeholder:"apt|dnf" help:"Make the first-boot script smaller, for hosts that have this one."`
}

type compileCommand struct {
	sources
	oneHost
	serialFlag
	managerFlag
	All       bool   `xor:"hosts" help:"Write HOST.sh for every host into the folder that -o names."`
	FirstBoot bool   `help:"Write the first-boot script, for a new host, and not the full one."`
	Minify    bool   `help:"Drop comments and indentation."`
	Output    string `short:"o" placeholder:"FILE|DIR" help:"Write here and not to standard output."`
}

func (c *compileCommand) Validate() error {
	if c.All && (c.Output == "" || c.Output == "-") {
		return errors.New("--all needs -o DIR")
	}
	if c.PackageManager != "" && !c.FirstBoot {
		return errors.New("--package-manager needs --first-boot")
	}
	return nil
}

// header does without a serial where git fails: a host that has applied one then refuses the script.
func (c *compileCommand) header(s *session, result *compiler.Result) (codegen.Header, error) {
	serial, err := c.serial(s, result, c.Output)
	if err != nil {
		err = c.warn(s, "no serial: "+err.Error())
	}
	return codegen.Header{Options: codegen.Options{Serial: serial, Minify: c.Minify, PackageManager: c.PackageManager}, FirstBoot: c.FirstBoot}, err
}

// scriptFor gives the script of the header's form and serial. It may overwrite the buffer.
func scriptFor(header codegen.Header, buffer []byte, manifest *schema.Manifest) ([]byte, error) {
	options := header.Options
	if header.FirstBoot {
		return codegen.FirstBoot(manifest, options)
	}
	return codegen.ScriptIn(buffer, manifest, options), nil
}

func (c *compileCommand) Run(s *session) error {
	if c.All {
		return c.writeAll(s)
	}
	result, err := c.withoutCargo(s, fleet.One(c.Host))
	if err != nil {
		return err
	}
	header, err := c.header(s, result)
	if err != nil {
		return err
	}
	manifest := compiler.Manifest(result.Hosts[0])
	script, err := scriptFor(header, nil, manifest)
	if err != nil {
		return err
	}
	return s.writeAs(c.Output, codegen.ModeFor(manifest), script)
}

func (c *compileCommand) writeAll(s *session) error {
	result, err := c.withoutCargo(s, nil)
	if err != nil {
		return err
	}
	if result.Tree.Fleet == nil {
		return usageError{errors.New("--all needs a Fleet document")}
	}
	header, err := c.header(s, result)
	if err != nil {
		return err
	}
	progress := s.progress("writing scripts")
	var done atomic.Int64
	deleted, err := folder.Write(c.Output, fleet.Names(result.Hosts), func(buffer []byte, host int) (folder.Script, error) {
		progress.show(int(done.Add(1)), len(result.Hosts))
		manifest := compiler.Manifest(result.Hosts[host])
		script, err := scriptFor(header, buffer, manifest)
		return folder.Script{Text: script, Mode: codegen.ModeFor(manifest)}, err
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
