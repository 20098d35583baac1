package cloudinit

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"fmt"
	"maps"
	"slices"
	"strings"

	"datum/codegen"
	"datum/schema"
	"datum/schema/must"
)

// Provider is a cloud, with its rules for user-data. The zero value has none.
type Provider struct {
	name    string
	limit   int
	channel channel
	// base64Note is what else the user must do for base64 to be decoded.
	base64Note string
}

// channel is what a provider can carry to the instance.
type channel int

const (
	// anyBytes has base64 only on the way to the provider, which counts what is inside.
	anyBytes channel = iota
	// textOrBase64 leaves the decoding to cloud-init, so the base64 is what counts.
	textOrBase64
	textOnly
)

var providers = []Provider{
	{name: "aws", limit: 16384, channel: anyBytes},
	{name: "azure", limit: 65535, channel: anyBytes},
	{name: "gcp", limit: 256 << 10, channel: textOrBase64, base64Note: "set the metadata key user-data-encoding to base64 as well"},
	// What fits in 65,535 bytes of base64.
	{name: "openstack", limit: 49149, channel: anyBytes},
	{name: "hetzner", limit: 32 << 10, channel: textOrBase64},
	{name: "digitalocean", limit: 64 << 10, channel: textOnly},
}

// UnmarshalText looks a provider up by its name.
func (p *Provider) UnmarshalText(name []byte) error {
	var names []string
	for _, provider := range providers {
		if provider.name == string(name) {
			*p = provider
			return nil
		}
		names = append(names, provider.name)
	}
	return fmt.Errorf("unknown provider %q; %s", name, schema.Suggest(string(name), names))
}

// Accepts refuses an encoding that would not reach cloud-init whole.
func (p Provider) Accepts(encoding Encoding) error {
	switch {
	case p.channel == textOnly && (encoding.Gzip || encoding.Base64):
		return fmt.Errorf("%s takes only plain text; leave out --gzip and --base64", p.name)
	case p.channel == textOrBase64 && encoding.IsBinary():
		return fmt.Errorf("%s takes no binary user-data; add --base64 to --gzip", p.name)
	}
	return nil
}

// Note returns what the user must tell the provider about the encoding, or "".
func (o Options) Note() string {
	if !o.Base64 {
		return ""
	}
	return o.Provider.base64Note
}

// size is what the provider counts of data, which is not yet in base64.
func (o Options) size(data []byte) int {
	if o.Base64 && o.Provider.channel == textOrBase64 {
		return base64.StdEncoding.EncodedLen(len(data))
	}
	return len(data)
}

func (o Options) fits(data []byte) bool {
	return o.Provider.limit == 0 || o.size(data) <= o.Provider.limit
}

// encodingChoices are tried in turn on user-data that is too large.
var encodingChoices = []struct {
	Encoding
	advice string
}{
	{Encoding{}, "without --gzip and --base64"},
	{Encoding{Gzip: true}, "with --gzip"},
	{Encoding{Gzip: true, Base64: true}, "with --gzip --base64"},
}

// remedy names the first encoding with which the provider takes the script, or else another way.
func (o Options) remedy(manifest *schema.Manifest, script []byte) string {
	for _, choice := range encodingChoices {
		o.Encoding = choice.Encoding
		if o.Provider.Accepts(o.Encoding) != nil {
			continue
		}
		if data, err := o.wrap(manifest, script); err == nil && o.fits(data) {
			return fmt.Sprintf("%s it is %d bytes, which fits", choice.advice, o.size(data))
		}
	}
	if o.PackageManager == "" && bytes.Contains(script, []byte("\nkeep_package ")) {
		return "--package-manager saves about 800 bytes; or " + serveIt
	}
	return serveIt
}

const serveIt = "serve it from a URL, and give the instance cloud-init's #include with that URL"

// shares says how much of the data no smaller manifest of the same kind would save.
func (o Options) shares(manifest *schema.Manifest, script, data []byte) string {
	o.With = nil
	runtime := o.size(must.Get(o.wrap(manifest, codegen.RuntimeIn(script))))
	return fmt.Sprintf("about %d bytes of it are runtime, and %d are manifest", runtime, o.size(data)-runtime)
}

// largest names what takes the most room. Each is compressed alone, so the sizes are estimates.
func (o Options) largest(manifest *schema.Manifest) string {
	const mostShown = 5
	texts := map[string][]byte{}
	for _, step := range manifest.Steps {
		name := string(step.Declared().Ref)
		texts[name] = fmt.Append(texts[name], step.Desired.Entry())
		if content := step.Content(); content != nil {
			texts[name] = append(texts[name], content.Text...)
		}
	}
	if o.With != nil {
		texts[o.With.name] = []byte(o.With.text)
	}
	sizes := map[string]int{}
	for name, text := range texts {
		sizes[name] = len(compress(text))
	}
	names := slices.SortedFunc(maps.Keys(sizes), func(a, b string) int { return cmp.Or(sizes[b]-sizes[a], strings.Compare(a, b)) })
	var shown []string
	for _, name := range names[:min(len(names), mostShown)] {
		shown = append(shown, fmt.Sprintf("%s (%d bytes)", name, sizes[name]))
	}
	return strings.Join(shown, ", ")
}
