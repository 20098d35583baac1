// Package compiler turns files into checked, ordered manifests and findings.
// It only chains the stages, each of which is a package below it.
package compiler

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"datum/compiler/fleet"
	"datum/compiler/graph"
	"datum/compiler/load"
	"datum/compiler/parallel"
	"datum/policies"
	"datum/schema"
)

// Options says what to compile.
type Options struct {
	load.Options
	// Select picks the hosts to check, or refuses. Nil picks all.
	Select func(hosts []*fleet.Host) ([]*fleet.Host, error)
	// Progress, if set, is called from several goroutines as hosts are checked.
	Progress func(done, total int)
}

// Result is a compiled repository. Its hosts' manifests may be used only if no
// finding is an error.
type Result struct {
	Tree  *load.Tree
	Fleet *fleet.Fleet
	// Hosts are the selected ones, by name.
	Hosts    []*fleet.Host
	Findings []schema.Finding
}

// Compile runs every stage, also after a mistake, so that one run finds them
// all. The error is Select's.
func Compile(ctx context.Context, options Options) (*Result, error) {
	inputs := &policies.Inputs{}
	builtIn := sync.OnceValue(func() *policies.Engine { return policies.BuiltIn(inputs) })
	go builtIn()

	result := &Result{}
	var loadFindings, fleetFindings []schema.Finding
	result.Tree, loadFindings = load.Load(options.Options)
	result.Fleet, fleetFindings = fleet.New(result.Tree)
	findings := withHostsOfFile(slices.Concat(loadFindings, fleetFindings), result.Fleet)
	result.Hosts = result.Fleet.Hosts
	if options.Select != nil {
		// A mistake in the documents may be why a host cannot be found.
		if hosts, err := options.Select(result.Hosts); err == nil {
			result.Hosts = hosts
		} else if !schema.HasErrors(findings) {
			return nil, err
		}
	}

	hosts, shared := FleetView(result.Fleet)
	parallel.Map(shared, func(resource policies.SharedResource) bool { inputs.Prepare(resource.Resource); return true })
	fleetWide := make(chan []schema.Finding)
	go func() { fleetWide <- result.placeInFleet(builtIn().CheckFleet(ctx, hosts, shared)) }()
	var done atomic.Int64
	perHost := parallel.Map(result.Hosts, func(host *fleet.Host) []schema.Finding {
		manifest, unplaced := link(host)
		unplaced = append(unplaced, builtIn().Check(ctx, manifest)...)
		if options.Progress != nil {
			options.Progress(int(done.Add(1)), len(result.Hosts))
		}
		return result.placeOnHost(unplaced, host)
	})
	result.Findings = gather(slices.Concat(append(perHost, findings, <-fleetWide)...))
	return result, nil
}

// Graph links a host's resources.
func Graph(host *fleet.Host) (*graph.Graph, []schema.Finding) {
	resources := make([]*schema.Resource, len(host.Resources))
	for i, resource := range host.Resources {
		resources[i] = resource.Resource
	}
	return graph.New(resources)
}

func link(host *fleet.Host) (*schema.Manifest, []schema.Finding) {
	linked, findings := Graph(host)
	return &schema.Manifest{Host: host.Host, Steps: linked.Steps()}, findings
}

// Manifest orders a host's resources. A Result keeps no manifests, since those
// of a large fleet would fill memory.
func Manifest(host *fleet.Host) *schema.Manifest {
	manifest, _ := link(host)
	return manifest
}

// FleetView lists the hosts, and each distinct resource with the hosts that have it.
func FleetView(f *fleet.Fleet) (hosts []schema.Host, shared []policies.SharedResource) {
	places := map[*fleet.Resource]int{}
	for _, host := range f.Hosts {
		hosts = append(hosts, host.Host)
		for _, resource := range host.Resources {
			place, known := places[resource]
			if !known {
				place, places[resource] = len(shared), len(shared)
				shared = append(shared, policies.SharedResource{Resource: resource.Resource})
			}
			shared[place].Hosts = append(shared[place].Hosts, host.Name)
		}
	}
	return hosts, shared
}
