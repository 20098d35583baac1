package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"datum/codegen"
	"datum/codegen/bundle"
	"datum/compiler"
	"datum/compiler/fleet"
	"datum/compiler/report"
	"datum/schema"
)

type bundleCommand struct {
	sources
	serialFlag
	Host   []string `placeholder:"NAME" sep:"none" help:"Include this host. May be repeated. The default is every host."`
	Select []string `placeholder:"LABEL=VALUE" sep:"none" help:"Include the hosts that have all of these labels."`
	Sign   *string  `placeholder:"KEY" help:"Sign with this SSH key, through ssh-keygen."`
	Output string   `short:"o" required:"" placeholder:"FILE.tar.gz" help:"Write the bundle here."`

	labels map[string]string
}

func (c *bundleCommand) Validate() error {
	c.labels = map[string]string{}
	for _, pair := range c.Select {
		label, value, isPair := strings.Cut(pair, "=")
		if _, repeated := c.labels[label]; !isPair || label == "" || repeated {
			return fmt.Errorf("--select needs LABEL=VALUE, and each label once, but got %q", pair)
		}
		c.labels[label] = value
	}
	// An unset variable must not give an unsigned bundle.
	if c.Sign != nil && *c.Sign == "" {
		return errors.New("--sign needs a key file, but is empty")
	}
	return nil
}

func (c *bundleCommand) Run(s *session) error {
	if c.Output == "" || s.reachesTerminal(c.Output) {
		return usageError{errors.New("a bundle is binary, so -o needs a file")}
	}
	result, err := c.compile(s, fleet.Selection{Names: c.Host, Labels: c.labels}.Pick)
	if err != nil {
		return err
	}
	options, err := c.options(s, result)
	if err != nil {
		return err
	}
	manifests := func(yield func(*schema.Manifest) bool) {
		progress := s.progress("packing hosts")
		defer progress.clear()
		for i, host := range result.Hosts {
			if !yield(compiler.Manifest(host)) {
				return
			}
			progress.show(i+1, len(result.Hosts))
		}
	}
	if err := s.stream(c.Output, bundleMode(result.Hosts), func(out io.Writer) error { return bundle.Write(out, manifests, options) }); err != nil {
		return err
	}
	s.notef("bundled %s", report.Count(len(result.Hosts), "host"))
	return nil
}

func bundleMode(hosts []*fleet.Host) fs.FileMode {
	for _, host := range hosts {
		for _, resource := range host.Resources {
			if resource.Confidential() != nil {
				return codegen.PrivateMode
			}
		}
	}
	return codegen.PublicMode
}

func (c *bundleCommand) options(s *session, result *compiler.Result) (options bundle.Options, err error) {
	if c.Sign != nil {
		signer := bundle.Signer{Key: *c.Sign, Stdin: s.files.Stdin, Stderr: s.stderr}
		options.Sign = func(sums []byte) ([]byte, error) { return signer.Sign(s.ctx, sums) }
	}
	options.Serial, err = c.serial(s, result, c.Output)
	if options.Serial == nil && !c.Serial.isGiven && err == nil {
		s.notef("note: with no git checkout and no --serial, hosts cannot tell when this bundle is out of date")
	}
	return options, err
}
