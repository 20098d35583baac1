package main

import (
	"io"

	"datum/compiler"
	"datum/compiler/load"
	"datum/compiler/report"
	"datum/schema"
)

// sources are the arguments of every command that compiles.
type sources struct {
	Paths []string `arg:"" optional:"" name:"path" default:"." sep:"none" help:"Manifest files or folders, or - for standard input."`
}

func (c *sources) check(s *session) (*compiler.Result, error) {
	files, err := load.OnDisk(s.stdin)
	if err != nil {
		return nil, err
	}
	return compiler.Compile(s.ctx, compiler.Options{Files: files, Paths: c.Paths}), nil
}

// compile shows any findings on standard error, and fails if one is an error.
func (c *sources) compile(s *session) (*compiler.Result, error) {
	result, err := c.check(s)
	if err != nil || len(result.Findings) == 0 {
		return result, err
	}
	findings := reportFor(result, s.stderr)
	s.notef("%s%s", findings.Text(), findings.Tally())
	return result, verdict(result)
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
