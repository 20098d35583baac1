// Package fleet turns documents into the resources of each host, and
// remembers where every field came from.
package fleet

import (
	"datum/compiler/load"
	"datum/compiler/parallel"
	"datum/schema"
)

const fleetRule = "fleet"

// Host is one host with its resources, in no particular order.
type Host struct {
	schema.Host
	Resources []*Resource
	Findings  []schema.Finding
}

// Single makes one nameless host of all the documents.
func Single(tree *load.Tree) *Host {
	host := &Host{Host: schema.Host{Labels: map[string]string{}}}
	first := map[schema.Ref]*load.Document{}
	var documents []*load.Document
	for _, document := range tree.Documents {
		if earlier := first[document.Ref()]; earlier != nil {
			host.Findings = append(host.Findings, schema.Errorf(fleetRule, document.Get("name").Pos,
				"declared twice; the first is at %s", earlier.Get("name").Pos).About(document.Ref(), ""))
			continue
		}
		first[document.Ref()] = document
		documents = append(documents, document)
	}
	files := &attachments{files: tree.Files}
	host.Resources = parallel.Map(documents, func(document *load.Document) *Resource {
		resource := &Resource{}
		resource.Tree, resource.findings = files.attach(document, document.Node)
		var incomplete []schema.Finding
		resource.Resource, incomplete = schema.NewResource(resource.Tree)
		resource.findings = append(resource.findings, incomplete...)
		resource.Sources = []schema.Source{{File: document.Pos.File}}
		return resource
	})
	for _, resource := range host.Resources {
		host.Findings = append(host.Findings, resource.findings...)
	}
	return host
}
