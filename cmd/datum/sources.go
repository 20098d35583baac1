package main

import (
	"io"

	"datum/compiler"
	"datum/compiler/fleet"
	"datum/compiler/load"
	"datum/compiler/report"
	"datum/schema"
)

type selector = func([]*fleet.Host) ([]*fleet.Host, error)

// sources are the arguments of every command that compiles.
type sources struct {
	Paths []string `arg:"" optional:"" name:"path" default:"." sep:"none" help:"Manifest files or folders, or - for standard input."`
}

// oneHost is the flag of the commands that work on a single host.
type oneHost struct {
	Host string `placeholder:"NAME" xor:"hosts" help:"The host, where the fleet has several."`
}

func (c *sources) check(s *session, pick selector) (*compiler.Result, error) {
	files, err := load.OnDisk(s.stdin)
	if err != nil {
		return nil, err
	}
	progress := s.progress("checking hosts")
	defer progress.clear()
	result, err := compiler.Compile(s.ctx, compiler.Options{
		Options: load.Options{Files: files, Paths: c.Paths}, Select: pick, Progress: progress.show,
	})
	if err != nil {
		return nil, usageError{err}
	}
	return result, nil
}

// compile shows any findings on standard error, and fails if one is an error.
func (c *sources) compile(s *session, pick selector) (*compiler.Result, error) {
	result, err := c.check(s, pick)
	if err != nil || len(result.Findings) == 0 {
		return result, err
	}
	findings := reportFor(result, s.stderr)
	s.notef("%s%s", findings.Text(), findings.Tally())
	return result, verdict(result)
}

func (c *sources) manifest(s *session, host oneHost) (*schema.Manifest, error) {
	result, err := c.compile(s, fleet.One(host.Host))
	if err != nil {
		return nil, err
	}
	return compiler.Manifest(result.Hosts[0]), nil
}

func reportFor(result *compiler.Result, stream io.Writer) report.Report {
	return report.Report{Findings: result.Findings, Texts: result.Tree.Texts, Colour: wantsColour(stream)}
}

func verdict(result *compiler.Result) error {
	if schema.HasErrors(result.Findings) {
		return errReported
	}
	return nil
}
