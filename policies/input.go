package policies

import (
	"bytes"
	"encoding/json"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"

	"datum/schema"
)

// Inputs builds what policies get as `input`. It converts each resource once,
// however many hosts share it. The zero value is ready, and safe for concurrent use.
type Inputs struct {
	terms sync.Map
}

// Host returns the input for one host.
func (in *Inputs) Host(manifest *schema.Manifest) ast.Object {
	input := index(manifest.Resources(), in.term)
	input.Insert(ast.InternedTerm("host"), toTerm(manifest.Host))
	return input
}

func index(resources []*schema.Resource, term func(*schema.Resource) *ast.Term) ast.Object {
	all := make([]*ast.Term, len(resources))
	ofType := map[string][]*ast.Term{}
	byRef := ast.NewObjectWithCapacity(len(resources))
	for i, resource := range resources {
		all[i] = term(resource)
		ofType[resource.Type] = append(ofType[resource.Type], all[i])
		byRef.Insert(all[i].Get(ast.InternedTerm("ref")), all[i])
	}
	// Every type is there, so that count(input.byType.User) is 0 and not undefined.
	byType := ast.NewObject()
	for _, t := range schema.Types {
		byType.Insert(ast.StringTerm(t.Name), ast.ArrayTerm(ofType[t.Name]...))
	}
	return ast.NewObject(
		ast.Item(ast.InternedTerm("resources"), ast.ArrayTerm(all...)),
		ast.Item(ast.InternedTerm("byType"), ast.NewTerm(byType)),
		ast.Item(ast.InternedTerm("byRef"), ast.NewTerm(byRef)),
	)
}

func (in *Inputs) term(resource *schema.Resource) *ast.Term {
	if term, known := in.terms.Load(resource); known {
		return term.(*ast.Term)
	}
	shown := struct {
		*schema.Resource
		Sources []schema.Source `json:"sources"`
		SSHKeys []schema.SSHKey `json:"sshKeys,omitzero"`
	}{Resource: resource, Sources: resource.Sources}
	if user, ok := resource.Desired.(*schema.User); ok {
		shown.SSHKeys = user.AuthorizedKeys.Keys()
	}
	term := toTerm(shown)
	in.terms.Store(resource, term)
	return term
}

func toTerm(value any) *ast.Term {
	return ast.NewTerm(must(ast.ValueFromReader(bytes.NewReader(must(json.Marshal(value))))))
}

// Input returns one host's input as JSON-like data.
func Input(manifest *schema.Manifest) any {
	return must(ast.JSON(new(Inputs).Host(manifest)))
}

// must is for steps that fail only through a mistake in this package.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
