package main

import (
	"errors"
	"fmt"
	"os"

	"datum/codegen/cloudinit"
	"datum/compiler"
	"datum/compiler/fleet"
	"datum/compiler/load"
)

type cloudInitCommand struct {
	sources
	oneHost
	serialFlag
	managerFlag
	Provider cloudinit.Provider `placeholder:"NAME" help:"Enforce the limits of aws, azure, gcp, openstack, hetzner or digitalocean."`
	Full     bool               `help:"Carry the full script, and not the first-boot one."`
	PerBoot  bool               `help:"Run the full script at later boots too, until a different manifest has been applied."`
	With     *string            `placeholder:"FILE" help:"Merge into this cloud-config."`
	Gzip     bool               `help:"Compress the user-data."`
	Base64   bool               `name:"base64" help:"Encode the user-data as base64, after any --gzip."`
	Output   string             `short:"o" placeholder:"FILE" help:"Write here and not to standard output."`
}

func (c *cloudInitCommand) encoding() cloudinit.Encoding {
	return cloudinit.Encoding{Gzip: c.Gzip, Base64: c.Base64}
}

func (c *cloudInitCommand) Validate() error { return c.Provider.Accepts(c.encoding()) }

func (c *cloudInitCommand) Run(s *session) error {
	if c.encoding().IsBinary() && s.reachesTerminal(c.Output) {
		return usageError{errors.New("--gzip gives binary, which a terminal cannot show; add -o FILE or --base64")}
	}
	own, err := c.ownConfig()
	if err != nil {
		return err
	}
	result, err := c.withoutCargo(s, fleet.One(c.Host))
	if err != nil {
		return err
	}
	if err := refuseConfidential(result.Hosts[0]); err != nil {
		return err
	}
	manifest := compiler.Manifest(result.Hosts[0])
	if err := c.warn(s, append(cloudinit.Warnings(manifest), own.Warnings()...)...); err != nil {
		return err
	}
	options := cloudinit.Options{
		Provider: c.Provider, Full: c.Full, PerBoot: c.PerBoot, Serial: c.Serial.number,
		PackageManager: c.PackageManager, With: own, Encoding: c.encoding(),
	}
	script, whyFull := options.Script(manifest)
	if whyFull != nil {
		s.notef("note: %v, so the user-data carries that", whyFull)
	}
	userData, err := cloudinit.UserData(manifest, script, options)
	if err != nil {
		return err
	}
	if note := options.Note(); note != "" {
		s.notef("note: %s", note)
	}
	return s.write(c.Output, userData)
}

func refuseConfidential(host *fleet.Host) error {
	var refusals []error
	for _, resource := range host.Resources {
		if held := resource.Confidential(); held != nil {
			pos, _ := resource.Locate(held.Field)
			refusals = append(refusals, fmt.Errorf("%s: %s has %s, and any process on the instance can read user-data; %s", pos, resource.Ref, held.What, held.Instead))
		}
	}
	return errors.Join(refusals...)
}

func (c *cloudInitCommand) ownConfig() (*cloudinit.Config, error) {
	if c.With == nil {
		return nil, nil
	}
	content, err := os.ReadFile(*c.With)
	if err != nil {
		return nil, fmt.Errorf("cannot read --with %q: %w", *c.With, load.Cause(err))
	}
	return cloudinit.ParseConfig(*c.With, content)
}

// warn shows warnings that belong to no line of a manifest.
func (f *gateFlags) warn(s *session, warnings ...string) error {
	for _, warning := range warnings {
		s.notef("warning: %s", warning)
	}
	if f.Strict && len(warnings) > 0 {
		return errors.New("--strict fails on warnings")
	}
	return nil
}
