package compiler

import (
	"cmp"
	"slices"

	"datum/compiler/fleet"
	"datum/compiler/graph"
	"datum/compiler/load"
	"datum/schema"
)

// place gives findings the line of the field that they name. It drops those
// that only echo a mistake which is already reported.
func place(findings []schema.Finding, host *fleet.Host, tree *load.Tree) (placed []schema.Finding) {
	if len(findings) == 0 {
		return nil
	}
	resources := make(map[schema.Ref]*fleet.Resource, len(host.Resources))
	for _, resource := range host.Resources {
		resources[resource.Ref] = resource
	}
	for _, finding := range findings {
		if finding.Rule == graph.ReferenceRule && tree.Incomplete {
			continue
		}
		if resource := resources[finding.Resource]; resource != nil {
			pos, found := resource.Locate(finding.Field)
			if !found && resource.Broken() {
				continue
			}
			finding.Pos = pos
		}
		placed = append(placed, finding)
	}
	return placed
}

// gather sorts findings and joins those that differ only in their hosts.
func gather(findings []schema.Finding) []schema.Finding {
	slices.SortStableFunc(findings, compareFindings)
	gathered := []schema.Finding{}
	for _, finding := range findings {
		hosts := finding.Hosts
		if len(gathered) == 0 || compareFindings(gathered[len(gathered)-1], finding) != 0 {
			finding.Hosts = []string{}
			gathered = append(gathered, finding)
		}
		last := &gathered[len(gathered)-1]
		last.Hosts = append(last.Hosts, hosts...)
	}
	for i := range gathered {
		slices.Sort(gathered[i].Hosts)
		gathered[i].Hosts = slices.Compact(gathered[i].Hosts)
	}
	return gathered
}

func compareFindings(a, b schema.Finding) int {
	return cmp.Or(a.Compare(b.Pos), cmp.Compare(a.Severity, b.Severity), cmp.Compare(a.Rule, b.Rule),
		cmp.Compare(a.Resource, b.Resource), cmp.Compare(a.Message, b.Message))
}
