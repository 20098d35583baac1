package schema

import (
	"encoding/json"
	"slices"
	"strings"
)

// Ref names a resource, as in User[deploy].
type Ref string

// NewRef joins a type and a name.
func NewRef(typeName, name string) Ref { return Ref(typeName + "[" + name + "]") }

// Type is the part before the brackets.
func (r Ref) Type() string {
	typeName, _, _ := strings.Cut(string(r), "[")
	return typeName
}

// Resource is one complete, checked resource. Hosts share it, so it never changes.
type Resource struct {
	Type     string            `json:"type"`
	Name     string            `json:"name"`
	Ref      Ref               `json:"ref"`
	Labels   map[string]string `json:"labels"`
	Requires []Ref             `json:"requires"`
	Desired  Desired           `json:"desired"`

	Relations Relations `json:"-"`
	// Sources says who contributed to the resource. It is outside the digest.
	Sources []Source `json:"-"`
}

// Source is one document's part in a resource.
type Source struct {
	Layer string `json:"layer"`
	File  string `json:"file"`
}

// SecretUser is a Desired that needs secrets on the host.
type SecretUser interface{ Secrets() []string }

// NewResource checks that a document from CheckDocument is complete, and
// decodes it. Mistakes are left out of the result, which lets later stages
// find theirs in the same run.
func NewResource(document *Node) (*Resource, []Finding) {
	descriptor := TypeNamed(document.TextAt("type"))
	resource := &Resource{Labels: map[string]string{}, Requires: []Ref{}, Desired: descriptor.New()}
	Decode(document, resource)
	resource.Ref = NewRef(resource.Type, resource.Name)
	if desired, ok := resource.Desired.(interface{ normalize() }); ok {
		desired.normalize()
	}
	resource.Relations = resource.Desired.Relations(resource.Name)

	c := checker{resource: resource.Ref}
	c.complete(document, descriptor)
	return resource, c.findings
}

// Decode fills target from a checked node. It panics if target does not match
// the CUE, which is a mistake in this package and not in the document.
func Decode(node *Node, target any) {
	if err := json.Unmarshal(must(json.Marshal(node.Plain())), target); err != nil {
		panic(err)
	}
}

func (c *checker) complete(document *Node, descriptor *Type) {
	desired := document.Field("desired")
	if desired == nil {
		desired = &Field{Pos: document.Pos, Value: &Node{Kind: Map}}
	}
	if desired.Value.Kind != Map {
		return
	}
	fields := &Node{Fields: slices.Clone(desired.Value.Fields)}
	c.requireFields(fields, shapeOf(descriptor.Name).fields["desired"], desired.Pos, "")
	for _, exclusive := range descriptor.Exclusive {
		c.allowOne(fields, exclusive)
	}
}

func (c *checker) allowOne(desired *Node, exclusive []string) {
	first := ""
	for _, field := range desired.Fields {
		switch {
		case !slices.Contains(exclusive, field.Key):
		case first == "":
			first = field.Key
		default:
			c.report(field.Pos, true, "%s cannot be used together with %s; keep one", field.Key, first)
		}
	}
}
