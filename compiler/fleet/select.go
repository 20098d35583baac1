package fleet

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"datum/schema"
)

// Selection picks hosts by name or by labels. An empty one picks all.
type Selection struct {
	Names  []string
	Labels map[string]string
}

// Pick returns the hosts that are named, and those that have all the labels.
func (s Selection) Pick(hosts []*Host) (picked []*Host, _ error) {
	if len(s.Names)+len(s.Labels) == 0 {
		return hosts, nil
	}
	if len(hosts) == 1 && hosts[0].Name == "" {
		return nil, errors.New("there are no hosts to choose from without a Fleet document")
	}
	names := Names(hosts)
	for _, name := range s.Names {
		if !slices.Contains(names, name) {
			return nil, fmt.Errorf("there is no host %q; %s", name, schema.Suggest(name, names))
		}
	}
	match := schema.Match{Labels: s.Labels}
	for _, host := range hosts {
		if slices.Contains(s.Names, host.Name) || len(s.Labels) > 0 && match.Matches(host.Labels) {
			picked = append(picked, host)
		}
	}
	if len(picked) == 0 {
		return nil, errors.New("no host has those labels")
	}
	return picked, nil
}

// One returns a function that picks the named host, or the only one.
func One(name string) func([]*Host) ([]*Host, error) {
	return func(hosts []*Host) ([]*Host, error) {
		switch {
		case name != "":
			return Selection{Names: []string{name}}.Pick(hosts)
		case len(hosts) > 1:
			return nil, fmt.Errorf("the fleet has %d hosts; choose one with --host, such as %s", len(hosts), strings.Join(Names(hosts[:2]), " or "))
		default:
			return hosts, nil
		}
	}
}

// Names lists the names of hosts.
func Names(hosts []*Host) []string {
	names := make([]string, len(hosts))
	for i, host := range hosts {
		names[i] = host.Name
	}
	return names
}
