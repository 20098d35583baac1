// Package cloudinit wraps a manifest's script as user-data for cloud-init.
package cloudinit

import (
	"bytes"
	"encoding/base64"
	"fmt"

	"github.com/klauspost/compress/gzip"

	"datum/codegen"
	"datum/schema"
	"datum/schema/must"
)

// Options says what user-data to make.
type Options struct {
	// Provider, unless it is the zero value, limits the size and the encoding.
	Provider Provider
	// Full carries the full script, and not the first-boot one.
	Full bool
	// PerBoot runs the script at later boots too. It implies Full.
	PerBoot bool
	// Serial goes into the script, and may be nil.
	Serial *int64
	// PackageManager leaves the others out of the first-boot script.
	PackageManager schema.OnlyManager
	// With is the user's own cloud-config, or nil.
	With *Config
	Encoding
}

// Encoding is what is done to the finished cloud-config, in this order.
type Encoding struct{ Gzip, Base64 bool }

// IsBinary reports whether the result is not text.
func (e Encoding) IsBinary() bool { return e.Gzip && !e.Base64 }

// Script returns the script for the user-data. If the first-boot script cannot
// manage some resource, that is the full script, and whyFull says so.
func (o Options) Script(manifest *schema.Manifest) (script []byte, whyFull error) {
	small := codegen.Options{Minify: true, Serial: o.Serial}
	if !o.Full && !o.PerBoot {
		smaller := small
		smaller.PackageManager = o.PackageManager
		if script, whyFull = codegen.FirstBoot(manifest, smaller); whyFull == nil {
			return script, nil
		}
	}
	return codegen.Script(manifest, small), whyFull
}

// UserData returns a cloud-config that runs the manifest's script, or says why the
// provider would not take it.
func UserData(manifest *schema.Manifest, script []byte, options Options) ([]byte, error) {
	if err := options.Provider.Accepts(options.Encoding); err != nil {
		return nil, err
	}
	data, err := options.wrap(manifest, script)
	if err != nil {
		return nil, err
	}
	if !options.fits(data) {
		return nil, fmt.Errorf("the user-data is %d bytes, but %s takes %d\n  %s\n  largest, compressed: %s\n  %s",
			options.size(data), options.Provider.name, options.Provider.limit, options.shares(manifest, script, data), options.largest(manifest), options.remedy(manifest, script))
	}
	if options.Base64 {
		return base64.StdEncoding.AppendEncode(nil, data), nil
	}
	return data, nil
}

// wrap does everything but the base64.
func (o Options) wrap(manifest *schema.Manifest, script []byte) ([]byte, error) {
	config := o.With
	if config == nil {
		config = &Config{text: configHeader + "\n"}
	}
	// Compressing twice wastes bytes, but Jinja would take shell for its own syntax.
	asText := o.Gzip && !config.isJinja
	files := []string{scriptFile(script, asText), hookFile(manifest, o.PerBoot)}
	merged, err := config.add(files, []string{firstRun(o.PerBoot)})
	if err != nil || !o.Gzip {
		return []byte(merged), err
	}
	return compress([]byte(merged)), nil
}

// unlikeParts start the parts of a first-boot script that have little in common with
// what comes before. Each is worth a deflate block, with codes of its own.
var unlikeParts = []string{"quit()", "resources()", "keys_block ", "block 'Package["}

// compress gives the same bytes for the same text, since the header has no name and no time.
func compress(text []byte) []byte {
	var out bytes.Buffer
	writer := must.Get(gzip.NewWriterLevel(&out, gzip.BestCompression))
	for _, start := range unlikeParts {
		if at := bytes.Index(text, []byte(start)); at >= 0 {
			must.Get(writer.Write(text[:at]))
			must.Do(writer.Flush())
			text = text[at:]
		}
	}
	must.Get(writer.Write(text))
	must.Do(writer.Close())
	return out.Bytes()
}
