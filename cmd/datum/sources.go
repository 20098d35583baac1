package main

import (
	"errors"
	"io"
	"slices"
	"strings"
	"sync"
	"time"

	"datum/compiler"
	"datum/compiler/fleet"
	"datum/compiler/gate"
	"datum/compiler/load"
	"datum/compiler/report"
)

type selector = func([]*fleet.Host) ([]*fleet.Host, error)

// gateFlags are the flags of every command that compiles.
type gateFlags struct {
	Policy []string `placeholder:"DIR" sep:"none" help:"Use this policy folder and not the root's own. May be repeated."`
	Strict bool     `help:"Fail on warnings too."`
}

// Validate refuses the empty name that an unset variable gives. It would stand
// for the current folder, and let the repository bring its own rules.
func (f *gateFlags) Validate() error {
	if slices.Contains(f.Policy, "") {
		return errors.New("--policy needs a folder, but is empty")
	}
	return nil
}

// sources are the arguments of most commands that compile.
type sources struct {
	Paths []string `arg:"" optional:"" name:"path" default:"." sep:"none" help:"Manifest files or folders, or - for standard input."`
	gateFlags
}

// oneHost is the flag of the commands that work on a single host.
type oneHost struct {
	Host string `placeholder:"NAME" xor:"hosts" help:"The host, where the fleet has several."`
}

func (f *gateFlags) check(s *session, source load.Options, pick selector) (*compiler.Result, error) {
	progress := s.progress("checking hosts")
	defer progress.clear()
	result, err := compiler.Compile(s.ctx, compiler.Options{
		Options: source, Select: pick, Progress: progress.show,
		Gate: gate.Options{Policies: f.Policy, Files: s.files, Today: time.Now(), Printed: &policyOutput{session: s}},
	})
	if err != nil {
		return nil, usageError{err}
	}
	return result, nil
}

// passing shows any findings on standard error, and fails if they are fatal.
func (f *gateFlags) passing(s *session, source load.Options, pick selector) (*compiler.Result, error) {
	result, err := f.check(s, source, pick)
	if err != nil || len(result.Findings)+result.Waived == 0 {
		return result, err
	}
	findings := f.report(result, s.stderr)
	s.notef("%s%s", findings.Text(), findings.Tally())
	return result, verdict(findings)
}

func (f *gateFlags) report(result *compiler.Result, stream io.Writer) report.Report {
	return report.Report{
		Findings: result.Findings, Waived: result.Waived, Strict: f.Strict,
		Texts: result.Tree.Texts, FromGitRoot: result.Tree.FromGitRoot(), Colour: wantsColour(stream),
	}
}

func verdict(findings report.Report) error {
	if findings.Fails() {
		return errReported
	}
	return nil
}

func (c *sources) source(s *session) load.Options {
	return load.Options{Files: s.files, Paths: c.Paths}
}

func (c *sources) compile(s *session, pick selector) (*compiler.Result, error) {
	return c.passing(s, c.source(s), pick)
}

// policyOutput shows what policies print, each call as one line.
type policyOutput struct {
	*session
	lock sync.Mutex
}

func (p *policyOutput) Write(line []byte) (int, error) {
	p.lock.Lock()
	defer p.lock.Unlock()
	p.notef("print: %s", report.Visible(strings.TrimSuffix(string(line), "\n")))
	return len(line), nil
}
