// Package bundle packs scripts and package files for hosts without a network.
package bundle

import (
	"bytes"
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"slices"
	"strings"
	"text/template"

	"datum/codegen"
	"datum/schema"
)

const (
	sumsFile = "SHA256SUMS"
	// anyHost names the script of manifests without a Fleet. run.sh knows it too.
	anyHost = "@any"
)

var (
	//go:embed run.sh
	runScript []byte
	//go:embed README.tmpl
	readmeText string
	readme     = template.Must(template.New("README").Parse(readmeText))
)

// Options is what a bundle holds besides its manifests.
type Options struct {
	// Serial goes into every script.
	Serial *int64
	// Sign, if set, returns the signature of the list of sums.
	Sign func(sums []byte) ([]byte, error)
}

// readmeFacts fills in the README.
type readmeFacts struct {
	Serial *int64
	Signed bool
	Hosts  []hostNeeds
}

type hostNeeds struct {
	Name    string
	Secrets []string
}

// Write writes a bundle as a .tar.gz. Apart from the signature, the same
// manifests give the same bytes. It holds one manifest at a time, and no package.
func Write(out io.Writer, manifests iter.Seq[*schema.Manifest], options Options) error {
	archive := newArchive(out)
	facts := readmeFacts{Serial: options.Serial, Signed: options.Sign != nil}
	packages := map[string]*schema.Cargo{}
	for manifest := range manifests {
		name := cmp.Or(manifest.Host.Name, anyHost)
		script := codegen.Script(manifest, codegen.Options{Serial: options.Serial})
		if err := archive.add("hosts/"+name+".sh", codegen.ModeFor(manifest), script); err != nil {
			return err
		}
		facts.Hosts = append(facts.Hosts, hostNeeds{name, manifest.Secrets()})
		for _, cargo := range manifest.Cargo() {
			packages[cargo.Name] = cargo
		}
	}
	for _, name := range slices.Sorted(maps.Keys(packages)) {
		if err := addPackage(archive, packages[name]); err != nil {
			return fmt.Errorf("cannot pack %s: %w", packages[name].File, err)
		}
	}
	if err := addReadme(archive, facts); err != nil {
		return err
	}
	if err := archive.add("run.sh", codegen.PublicMode, runScript); err != nil {
		return err
	}
	return seal(archive, options.Sign)
}

func addReadme(archive *archive, facts readmeFacts) error {
	var text bytes.Buffer
	if err := readme.Execute(&text, facts); err != nil {
		return err
	}
	return archive.add("README", codegen.PublicMode, text.Bytes())
}

func addPackage(archive *archive, cargo *schema.Cargo) error {
	file, err := cargo.Open()
	if err != nil {
		return err
	}
	sum, err := archive.stream("packages/"+cargo.Name, codegen.PublicMode, cargo.Size, file)
	// A package's name starts with the sum that it had when it was compiled.
	if err == nil && !strings.HasPrefix(cargo.Name, sum) {
		err = errors.New("it changed while the bundle was being made")
	}
	return errors.Join(err, file.Close())
}

// seal ends the archive with its list of sums, and the signature of that if sign is set.
func seal(archive *archive, sign func(sums []byte) ([]byte, error)) error {
	sums := bytes.Clone(archive.sums)
	if err := archive.add(sumsFile, codegen.PublicMode, sums); err != nil {
		return err
	}
	if sign != nil {
		signature, err := sign(sums)
		if err != nil {
			return err
		}
		if err := archive.add(sumsFile+".sig", codegen.PublicMode, signature); err != nil {
			return err
		}
	}
	return archive.close()
}
