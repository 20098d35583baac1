package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"datum/codegen"
	"datum/compiler"
	"datum/compiler/fleet"
	"datum/compiler/load"
	"datum/compiler/report"
)

type verifyCommand struct {
	Script string `arg:"" help:"The script, or - for standard input."`
	sources
}

func (c *verifyCommand) Run(s *session) error {
	script, err := c.read(s)
	if err != nil {
		return fmt.Errorf("cannot read %s: %w", c.Script, load.Cause(err))
	}
	header, isScript := codegen.ReadHeader(script)
	if !isScript {
		return fmt.Errorf("%s does not start with the header of a Datum script", c.Script)
	}
	want, err := c.recompile(s, header)
	if err != nil {
		return err
	}
	if bytes.Equal(script, want) {
		s.notef("%s is what the manifests give for %s", c.Script, described(header))
		return nil
	}
	if err := s.print(differences(string(want), string(script))); err != nil {
		return err
	}
	if header.Runtime != codegen.RuntimeDigest() {
		return fmt.Errorf("%s says that it is from another release of Datum, with another runtime; verify it with that one", c.Script)
	}
	return fmt.Errorf("%s is not what the manifests give for %s", c.Script, described(header))
}

func (c *verifyCommand) read(s *session) ([]byte, error) {
	if c.Script != "-" {
		return os.ReadFile(c.Script)
	}
	if slices.Contains(c.Paths, "-") {
		return nil, errors.New("the manifests are read from there")
	}
	return io.ReadAll(s.files.Stdin)
}

func (c *verifyCommand) recompile(s *session, header codegen.Header) ([]byte, error) {
	result, err := c.compile(s, fleet.One(header.Host))
	// The host comes from the script, so one that the fleet lacks is no mistake on the command line.
	if usage, isUsage := errors.AsType[usageError](err); isUsage {
		return nil, usage.error
	} else if err != nil {
		return nil, err
	}
	return scriptFor(header, nil, compiler.Manifest(result.Hosts[0]))
}

func described(header codegen.Header) string {
	serial := "no serial"
	if header.Serial != nil {
		serial = fmt.Sprint("serial ", *header.Serial)
	}
	return report.Visible(cmp.Or(header.Host, "any host")) + ", with " + serial
}

// differences is the start of a diff. Whoever edited the script must not drive the terminal.
func differences(want, got string) (shown []byte) {
	const mostLines = 200
	lines := strings.Split(strings.TrimSuffix(udiff.Unified("compiled", "script", want, got), "\n"), "\n")
	for _, line := range lines[:min(len(lines), mostLines)] {
		shown = fmt.Appendln(shown, report.Visible(line))
	}
	if len(lines) > mostLines {
		shown = fmt.Appendf(shown, "(and %s)\n", report.Count(len(lines)-mostLines, "more line"))
	}
	return shown
}
