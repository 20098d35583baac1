package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"datum/schema"
	"datum/schema/must"
)

// Manifest shows the resources in run order and the secrets that they need.
func Manifest(manifest *schema.Manifest) []byte {
	var out bytes.Buffer
	if manifest.Host.Name != "" {
		fmt.Fprintf(&out, "host: %s\n", manifest.Host.Name)
	}
	fmt.Fprintf(&out, "manifest: %s\n", manifest.Digest())
	if secrets := manifest.Secrets(); len(secrets) > 0 {
		fmt.Fprintf(&out, "secrets: %s\n", strings.Join(secrets, ", "))
	}
	for _, step := range manifest.Steps {
		fmt.Fprintf(&out, "\n%s\n", step.Ref)
		for _, need := range step.Needs {
			fmt.Fprintf(&out, "  after %s\n", need)
		}
		if step.Parent != nil {
			continue
		}
		for _, field := range Fields(step.Resource) {
			fmt.Fprintf(&out, "  %s: %s\n", field.Field, Visible(Shorten(field.Value)))
		}
	}
	return out.Bytes()
}

// Shorten cuts a value that would flood a terminal.
func Shorten(value string) string {
	const longest = 1000
	if len(value) <= longest {
		return value
	}
	return strings.ToValidUTF8(value[:longest], "") + "…"
}

// Fields spells each declared field on one line, in the schema's order.
func Fields(resource *schema.Resource) (fields []schema.Setting) {
	decoder := json.NewDecoder(bytes.NewReader(JSON(resource.Desired)))
	_, _ = decoder.Token() // The opening brace of JSON that was just made.
	for decoder.More() {
		var value any
		key, _ := decoder.Token()
		decoder.UseNumber()
		_ = decoder.Decode(&value)
		fields = append(fields, schema.Setting{Field: fmt.Sprint(key), Value: Inline(value)})
	}
	return fields
}

// Inline spells JSON-like data on one line, in the manner of YAML's flow style.
func Inline(value any) string {
	var parts []string
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			parts = append(parts, Inline(item))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			parts = append(parts, key+": "+Inline(value[key]))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	case string:
		if value == "" || value != strings.TrimSpace(value) || strings.Contains(value, "\n") {
			return strconv.Quote(value)
		}
	}
	return fmt.Sprint(value)
}

// JSON indents a value that is known to encode, and leaves < > & as they are.
func JSON(value any) []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	must.Do(encoder.Encode(value))
	return out.Bytes()
}
