package fleet

import (
	"slices"

	"datum/schema"
)

type label struct{ name, value string }

// matchLayers tries each layer only on the hosts that have its rarest label, so
// that a layer per host does not cost the square of their number.
func (f *Fleet) matchLayers() {
	withLabel := map[label][]*Host{}
	for _, host := range f.Hosts {
		for name, value := range host.Labels {
			withLabel[label{name, value}] = append(withLabel[label{name, value}], host)
		}
	}
	for _, layer := range f.layers {
		for _, host := range candidates(&layer.Match, f.Hosts, withLabel) {
			// With the wrong layers, a host would only repeat its mistake as many others.
			if !host.lostLabels && layer.Match.Matches(host.Labels) {
				host.Layers = append(host.Layers, layer)
				if host.Name != "" {
					layer.Hosts = append(layer.Hosts, host.Name)
				}
			}
		}
	}
}

func candidates(match *schema.Match, fewest []*Host, withLabel map[label][]*Host) []*Host {
	for name, value := range match.Labels {
		if hosts := withLabel[label{name, value}]; len(hosts) < len(fewest) {
			fewest = hosts
		}
	}
	for name, values := range match.OneOf {
		var hosts []*Host
		for _, value := range slices.Compact(slices.Sorted(slices.Values(values))) {
			hosts = append(hosts, withLabel[label{name, value}]...)
		}
		if len(hosts) < len(fewest) {
			fewest = hosts
		}
	}
	return fewest
}
