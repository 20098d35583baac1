// Package cloudinit wraps a manifest's script as user-data for cloud-init.
package cloudinit

import (
	"encoding/base64"
	"fmt"

	"datum/codegen"
	"datum/schema"
)

// Options says what user-data to make.
type Options struct {
	// Provider, unless it is the zero value, limits the size and the encoding.
	Provider Provider
	// PerBoot runs the script at later boots too.
	PerBoot bool
	// With is the user's own cloud-config, or nil.
	With *Config
	Encoding
}

// Encoding is what is done to the finished cloud-config, in this order.
type Encoding struct{ Gzip, Base64 bool }

// IsBinary reports whether the result is not text.
func (e Encoding) IsBinary() bool { return e.Gzip && !e.Base64 }

// UserData returns a cloud-config that applies the manifest, or says why the
// provider would not take it.
func UserData(manifest *schema.Manifest, options Options) ([]byte, error) {
	if err := options.Provider.Accepts(options.Encoding); err != nil {
		return nil, err
	}
	script := codegen.Script(manifest, codegen.Options{Minify: true, ApplyOnly: true})
	data, err := options.wrap(manifest, script)
	if err != nil {
		return nil, err
	}
	if !options.fits(data) {
		return nil, fmt.Errorf("the user-data is %d bytes, but %s takes %d\n  largest, compressed: %s\n  %s",
			options.size(data), options.Provider.name, options.Provider.limit, options.largest(manifest), options.remedy(manifest, script))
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
	return codegen.Gzip([]byte(merged)), nil
}
