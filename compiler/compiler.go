// Package compiler turns files into checked, ordered manifests and findings.
// It only chains the stages, each of which is a package below it.
package compiler

import (
	"context"

	"datum/compiler/fleet"
	"datum/compiler/graph"
	"datum/compiler/load"
	"datum/policies"
	"datum/schema"
)

// Options says what to compile.
type Options struct {
	Files load.Files
	Paths []string
}

// Result is a compiled repository. Its manifests may be used only if no
// finding is an error.
type Result struct {
	Tree     *load.Tree
	Hosts    []*Host
	Findings []schema.Finding
}

// Host is one host's manifest with its provenance.
type Host struct {
	Manifest *schema.Manifest
	Origin   *fleet.Host
}

// Compile runs every stage, also after a mistake, so that one run finds them all.
func Compile(ctx context.Context, options Options) *Result {
	builtIn := make(chan *policies.Engine, 1)
	go func() { builtIn <- policies.BuiltIn() }()

	tree, findings := load.Load(options.Files, options.Paths)
	origin := fleet.Single(tree)
	resources := make([]*schema.Resource, len(origin.Resources))
	for i, resource := range origin.Resources {
		resources[i] = resource.Resource
	}
	linked, unplaced := graph.New(resources)
	host := &Host{Origin: origin, Manifest: &schema.Manifest{Host: origin.Host, Steps: linked.Steps()}}
	unplaced = append(unplaced, (<-builtIn).Check(ctx, host.Manifest)...)

	findings = append(findings, origin.Findings...)
	findings = append(findings, place(unplaced, origin, tree)...)
	return &Result{Tree: tree, Hosts: []*Host{host}, Findings: gather(findings)}
}
